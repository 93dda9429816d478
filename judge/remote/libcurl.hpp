#pragma once

#include <curl/curl.h>

namespace judge {

// libcurl is loaded on first use. Linking it would load its thirty libraries at the start of every
// command, which takes longer than all the rest of judging one case.
struct Libcurl {
  struct Symbol {
    explicit Symbol(const char* name);
    template <class Function>
    operator Function*() const {
      return reinterpret_cast<Function*>(address);
    }
    void* address;
  };

  decltype(&curl_easy_cleanup) easy_cleanup = Symbol("curl_easy_cleanup");
  decltype(&curl_easy_escape) easy_escape = Symbol("curl_easy_escape");
  decltype(&curl_easy_getinfo) easy_getinfo = Symbol("curl_easy_getinfo");
  decltype(&curl_easy_init) easy_init = Symbol("curl_easy_init");
  decltype(&curl_easy_perform) easy_perform = Symbol("curl_easy_perform");
  decltype(&curl_easy_setopt) easy_setopt = Symbol("curl_easy_setopt");
  decltype(&curl_easy_strerror) easy_strerror = Symbol("curl_easy_strerror");
  decltype(&curl_free) free = Symbol("curl_free");
  decltype(&curl_mime_addpart) mime_addpart = Symbol("curl_mime_addpart");
  decltype(&curl_mime_data) mime_data = Symbol("curl_mime_data");
  decltype(&curl_mime_filename) mime_filename = Symbol("curl_mime_filename");
  decltype(&curl_mime_free) mime_free = Symbol("curl_mime_free");
  decltype(&curl_mime_init) mime_init = Symbol("curl_mime_init");
  decltype(&curl_mime_name) mime_name = Symbol("curl_mime_name");
  decltype(&curl_mime_type) mime_type = Symbol("curl_mime_type");
  decltype(&curl_slist_append) slist_append = Symbol("curl_slist_append");
  decltype(&curl_slist_free_all) slist_free_all = Symbol("curl_slist_free_all");
  decltype(&curl_url) url = Symbol("curl_url");
  decltype(&curl_url_cleanup) url_cleanup = Symbol("curl_url_cleanup");
  decltype(&curl_url_get) url_get = Symbol("curl_url_get");
  decltype(&curl_url_set) url_set = Symbol("curl_url_set");
};

const Libcurl& libcurl();

}  // namespace judge
