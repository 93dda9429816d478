#pragma once

#include <curl/curl.h>

#include "base/shared_library.hpp"

namespace judge {

struct Libcurl {
  static LazySymbol symbol(const char* name) { return {RUBBLE_CURL_LIBRARY, name, "submitting"}; }

  decltype(&curl_easy_cleanup) easy_cleanup = symbol("curl_easy_cleanup");
  decltype(&curl_easy_escape) easy_escape = symbol("curl_easy_escape");
  decltype(&curl_easy_getinfo) easy_getinfo = symbol("curl_easy_getinfo");
  decltype(&curl_easy_init) easy_init = symbol("curl_easy_init");
  decltype(&curl_easy_setopt) easy_setopt = symbol("curl_easy_setopt");
  decltype(&curl_easy_strerror) easy_strerror = symbol("curl_easy_strerror");
  decltype(&curl_free) free = symbol("curl_free");
  decltype(&curl_mime_addpart) mime_addpart = symbol("curl_mime_addpart");
  decltype(&curl_mime_data) mime_data = symbol("curl_mime_data");
  decltype(&curl_mime_filename) mime_filename = symbol("curl_mime_filename");
  decltype(&curl_mime_free) mime_free = symbol("curl_mime_free");
  decltype(&curl_mime_init) mime_init = symbol("curl_mime_init");
  decltype(&curl_mime_name) mime_name = symbol("curl_mime_name");
  decltype(&curl_mime_type) mime_type = symbol("curl_mime_type");
  decltype(&curl_multi_add_handle) multi_add_handle = symbol("curl_multi_add_handle");
  decltype(&curl_multi_cleanup) multi_cleanup = symbol("curl_multi_cleanup");
  decltype(&curl_multi_info_read) multi_info_read = symbol("curl_multi_info_read");
  decltype(&curl_multi_init) multi_init = symbol("curl_multi_init");
  decltype(&curl_multi_perform) multi_perform = symbol("curl_multi_perform");
  decltype(&curl_multi_poll) multi_poll = symbol("curl_multi_poll");
  decltype(&curl_multi_remove_handle) multi_remove_handle = symbol("curl_multi_remove_handle");
  decltype(&curl_slist_append) slist_append = symbol("curl_slist_append");
  decltype(&curl_slist_free_all) slist_free_all = symbol("curl_slist_free_all");
  decltype(&curl_url) url = symbol("curl_url");
  decltype(&curl_url_cleanup) url_cleanup = symbol("curl_url_cleanup");
  decltype(&curl_url_get) url_get = symbol("curl_url_get");
  decltype(&curl_url_set) url_set = symbol("curl_url_set");
};

const Libcurl& libcurl();

}  // namespace judge
