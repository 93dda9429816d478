#pragma once

#include <curl/curl.h>

namespace judge {

// libcurl is loaded on first use. Linking it would load its thirty libraries at the start of every
// command, which takes longer than all the rest of judging one case.
struct Libcurl {
  template <class Function>
  static Function* load(const char* name) {
    return reinterpret_cast<Function*>(address_of(name));
  }
  static void* address_of(const char* name);

  decltype(curl_easy_cleanup)* easy_cleanup =
      load<decltype(curl_easy_cleanup)>("curl_easy_cleanup");
  decltype(curl_easy_escape)* easy_escape = load<decltype(curl_easy_escape)>("curl_easy_escape");
  decltype(curl_easy_getinfo)* easy_getinfo =
      load<decltype(curl_easy_getinfo)>("curl_easy_getinfo");
  decltype(curl_easy_init)* easy_init = load<decltype(curl_easy_init)>("curl_easy_init");
  decltype(curl_easy_perform)* easy_perform =
      load<decltype(curl_easy_perform)>("curl_easy_perform");
  decltype(curl_easy_setopt)* easy_setopt = load<decltype(curl_easy_setopt)>("curl_easy_setopt");
  decltype(curl_easy_strerror)* easy_strerror =
      load<decltype(curl_easy_strerror)>("curl_easy_strerror");
  decltype(curl_free)* free = load<decltype(curl_free)>("curl_free");
  decltype(curl_mime_addpart)* mime_addpart =
      load<decltype(curl_mime_addpart)>("curl_mime_addpart");
  decltype(curl_mime_data)* mime_data = load<decltype(curl_mime_data)>("curl_mime_data");
  decltype(curl_mime_filename)* mime_filename =
      load<decltype(curl_mime_filename)>("curl_mime_filename");
  decltype(curl_mime_free)* mime_free = load<decltype(curl_mime_free)>("curl_mime_free");
  decltype(curl_mime_init)* mime_init = load<decltype(curl_mime_init)>("curl_mime_init");
  decltype(curl_mime_name)* mime_name = load<decltype(curl_mime_name)>("curl_mime_name");
  decltype(curl_mime_type)* mime_type = load<decltype(curl_mime_type)>("curl_mime_type");
  decltype(curl_slist_append)* slist_append =
      load<decltype(curl_slist_append)>("curl_slist_append");
  decltype(curl_slist_free_all)* slist_free_all =
      load<decltype(curl_slist_free_all)>("curl_slist_free_all");
  decltype(curl_url)* url = load<decltype(curl_url)>("curl_url");
  decltype(curl_url_cleanup)* url_cleanup = load<decltype(curl_url_cleanup)>("curl_url_cleanup");
  decltype(curl_url_get)* url_get = load<decltype(curl_url_get)>("curl_url_get");
  decltype(curl_url_set)* url_set = load<decltype(curl_url_set)>("curl_url_set");
};

const Libcurl& libcurl();

}  // namespace judge
