#include "remote/http.hpp"

#include <curl/curl.h>

#include <array>

#include "base/shared_library.hpp"

namespace judge {
namespace {

// libcurl is loaded on first use, so that other commands start without it.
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

const Libcurl& libcurl() {
  static const Libcurl loaded;
  return loaded;
}

std::size_t collect_body(char* data, std::size_t /*size*/, std::size_t count, void* body) {
  constexpr std::size_t largest = 16 << 20;
  return static_cast<std::string*>(body)->append(data, count).size() <= largest ? count : 0;
}

// curl_easy_perform would look for Ctrl-C only once a second. That is too late to tell the user
// that their submission may have arrived.
CURLcode transfer(CURL* curl, const std::function<bool()>& is_interrupted) {
  const std::unique_ptr<CURLM, CURLMcode (*)(CURLM*)> transfers(libcurl().multi_init(),
                                                                libcurl().multi_cleanup);
  if (libcurl().multi_add_handle(transfers.get(), curl) != CURLM_OK) return CURLE_FAILED_INIT;
  int running = 0;
  while (!(is_interrupted && is_interrupted()) &&
         libcurl().multi_perform(transfers.get(), &running) == CURLM_OK && running > 0) {
    libcurl().multi_poll(transfers.get(), nullptr, 0, 50, nullptr);
  }
  int unread = 0;
  const CURLMsg* end = libcurl().multi_info_read(transfers.get(), &unread);
  const CURLcode code = end == nullptr ? CURLE_ABORTED_BY_CALLBACK : end->data.result;
  libcurl().multi_remove_handle(transfers.get(), curl);
  return code;
}

std::string take_curl_string(char* text) {
  const std::unique_ptr<char, void (*)(void*)> owner(text, libcurl().free);
  return text == nullptr ? "" : text;
}

}  // namespace

HttpClient::HttpClient(Options options)
    : options_(std::move(options)), handle_(libcurl().easy_init(), libcurl().easy_cleanup) {
  CURL* curl = handle_.get();
  if (curl == nullptr) throw Error("cannot start libcurl");
  libcurl().easy_setopt(curl, CURLOPT_USERAGENT, options_.user_agent.c_str());
  libcurl().easy_setopt(curl, CURLOPT_COOKIEFILE, "");
  libcurl().easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  libcurl().easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, 15L);
  libcurl().easy_setopt(curl, CURLOPT_TIMEOUT, 30L);
  // libcurl sends a request again if a connection that it reused dies.
  libcurl().easy_setopt(curl, CURLOPT_FORBID_REUSE, 1L);
  libcurl().easy_setopt(curl, CURLOPT_WRITEFUNCTION, collect_body);
  if (!options_.ca_bundle.empty()) {
    libcurl().easy_setopt(curl, CURLOPT_CAINFO, options_.ca_bundle.c_str());
  }
  if (!options_.login) return;
  libcurl().easy_setopt(curl, CURLOPT_USERNAME, options_.login->user.c_str());
  libcurl().easy_setopt(curl, CURLOPT_PASSWORD, options_.login->password.c_str());
}

HttpResponse HttpClient::get(const std::string& url) {
  libcurl().easy_setopt(handle_.get(), CURLOPT_HTTPGET, 1L);
  return perform(url);
}

HttpResponse HttpClient::post_form(const std::string& url, const std::vector<FormField>& fields) {
  std::string body;
  for (const FormField& field : fields) {
    body += (body.empty() ? "" : "&") + field.name + '=' + url_escape(field.value);
  }
  libcurl().easy_setopt(handle_.get(), CURLOPT_COPYPOSTFIELDS, body.c_str());
  return perform(url);
}

HttpResponse HttpClient::post_multipart(const std::string& url,
                                        const std::vector<FormField>& fields) {
  const std::unique_ptr<curl_mime, void (*)(curl_mime*)> form(libcurl().mime_init(handle_.get()),
                                                              libcurl().mime_free);
  for (const auto& [name, value, file_name] : fields) {
    curl_mimepart* part = libcurl().mime_addpart(form.get());
    libcurl().mime_name(part, name.c_str());
    libcurl().mime_data(part, value.data(), value.size());
    if (file_name.empty()) continue;
    libcurl().mime_filename(part, file_name.c_str());
    libcurl().mime_type(part, "application/octet-stream");
  }
  libcurl().easy_setopt(handle_.get(), CURLOPT_MIMEPOST, form.get());
  return perform(url);
}

HttpResponse HttpClient::perform(const std::string& url) {
  if (!url.starts_with("https://") && !url.starts_with("http://")) {
    throw Error("the judge's address must start with https:// or http://");
  }
  CURL* curl = handle_.get();
  HttpResponse response;
  std::array<char, CURL_ERROR_SIZE> cause{};
  const std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(
      libcurl().slist_append(nullptr, "Expect:"), libcurl().slist_free_all);
  libcurl().easy_setopt(curl, CURLOPT_URL, url.c_str());
  libcurl().easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  libcurl().easy_setopt(curl, CURLOPT_WRITEDATA, &response.body);
  libcurl().easy_setopt(curl, CURLOPT_ERRORBUFFER, cause.data());
  const CURLcode code = transfer(curl, options_.is_interrupted);
  libcurl().easy_setopt(curl, CURLOPT_ERRORBUFFER, nullptr);
  if (code != CURLE_OK) {
    long sent_bytes = 0;
    libcurl().easy_getinfo(curl, CURLINFO_REQUEST_SIZE, &sent_bytes);
    throw NoResponse("no answer from " + shown_url(url) + ": " +
                         (cause[0] != 0 ? cause.data() : libcurl().easy_strerror(code)),
                     sent_bytes > 0);
  }
  libcurl().easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &response.status);
  char* location = nullptr;
  libcurl().easy_getinfo(curl, CURLINFO_REDIRECT_URL, &location);
  if (location != nullptr) response.location = shown_url(location);
  curl_off_t retry_after = 0;
  libcurl().easy_getinfo(curl, CURLINFO_RETRY_AFTER, &retry_after);
  response.retry_after_seconds = retry_after;
  return response;
}

std::string url_escape(const std::string& text) {
  return take_curl_string(
      libcurl().easy_escape(nullptr, text.c_str(), static_cast<int>(text.size())));
}

std::string shown_url(const std::string& url) {
  const std::unique_ptr<CURLU, void (*)(CURLU*)> parts(libcurl().url(), libcurl().url_cleanup);
  if (libcurl().url_set(parts.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK) {
    return "a malformed address";
  }
  libcurl().url_set(parts.get(), CURLUPART_USER, nullptr, 0);
  libcurl().url_set(parts.get(), CURLUPART_PASSWORD, nullptr, 0);
  char* shown = nullptr;
  libcurl().url_get(parts.get(), CURLUPART_URL, &shown, 0);
  return take_curl_string(shown);
}

}  // namespace judge
