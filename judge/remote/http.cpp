#include "remote/http.hpp"

#include <curl/curl.h>

#include <array>

#include "base/shared_library.hpp"
#include "base/url.hpp"

namespace judge {
namespace {

// libcurl is loaded on first use, so that other commands start without it.
#define LIBCURL(function) LAZY_FUNCTION(RUBBLE_CURL_LIBRARY, "submitting", function)

template <class Object>
using Owned = std::unique_ptr<Object, std::function<void(Object*)>>;

template <class Value>
void set_option(CURL* curl, CURLoption option, Value value) {
  LIBCURL(curl_easy_setopt)(curl, option, value);
}

std::size_t collect_body(char* data, std::size_t /*size*/, std::size_t count, void* body) {
  constexpr std::size_t largest = 16 << 20;
  return static_cast<std::string*>(body)->append(data, count).size() <= largest ? count : 0;
}

// curl_easy_perform would look for Ctrl-C only once a second. That is too late to tell the user
// that their submission may have arrived.
CURLcode transfer(CURL* curl, const std::function<bool()>& is_interrupted) {
  const Owned<CURLM> transfers(LIBCURL(curl_multi_init)(), LIBCURL(curl_multi_cleanup));
  if (LIBCURL(curl_multi_add_handle)(transfers.get(), curl) != CURLM_OK) return CURLE_FAILED_INIT;
  int running = 0;
  while (!(is_interrupted && is_interrupted()) &&
         LIBCURL(curl_multi_perform)(transfers.get(), &running) == CURLM_OK && running > 0) {
    LIBCURL(curl_multi_poll)(transfers.get(), nullptr, 0, 50, nullptr);
  }
  int unread = 0;
  const CURLMsg* end = LIBCURL(curl_multi_info_read)(transfers.get(), &unread);
  const CURLcode code = end == nullptr ? CURLE_ABORTED_BY_CALLBACK : end->data.result;
  LIBCURL(curl_multi_remove_handle)(transfers.get(), curl);
  return code;
}

std::string take_curl_string(char* text) {
  const Owned<char> owner(text, LIBCURL(curl_free));
  return text == nullptr ? "" : text;
}

}  // namespace

HttpClient::HttpClient(Options options)
    : options_(std::move(options)), handle_(LIBCURL(curl_easy_init)(), LIBCURL(curl_easy_cleanup)) {
  CURL* curl = handle_.get();
  if (curl == nullptr) throw Error("cannot start libcurl");
  set_option(curl, CURLOPT_USERAGENT, options_.user_agent.c_str());
  set_option(curl, CURLOPT_COOKIEFILE, "");
  set_option(curl, CURLOPT_NOSIGNAL, 1L);
  set_option(curl, CURLOPT_CONNECTTIMEOUT, 15L);
  set_option(curl, CURLOPT_TIMEOUT, 30L);
  // libcurl sends a request again if a connection that it reused dies.
  set_option(curl, CURLOPT_FORBID_REUSE, 1L);
  set_option(curl, CURLOPT_WRITEFUNCTION, collect_body);
  if (!options_.ca_bundle.empty()) set_option(curl, CURLOPT_CAINFO, options_.ca_bundle.c_str());
  if (!options_.login) return;
  set_option(curl, CURLOPT_USERNAME, options_.login->user.c_str());
  set_option(curl, CURLOPT_PASSWORD, options_.login->password.c_str());
}

HttpResponse HttpClient::get(const std::string& url) {
  set_option(handle_.get(), CURLOPT_HTTPGET, 1L);
  return perform(url);
}

HttpResponse HttpClient::post_form(const std::string& url, const std::vector<FormField>& fields) {
  std::string body;
  for (const FormField& field : fields) {
    body += (body.empty() ? "" : "&") + field.name + '=' + url_escape(field.value);
  }
  set_option(handle_.get(), CURLOPT_COPYPOSTFIELDS, body.c_str());
  return perform(url);
}

HttpResponse HttpClient::post_multipart(const std::string& url,
                                        const std::vector<FormField>& fields) {
  const Owned<curl_mime> form(LIBCURL(curl_mime_init)(handle_.get()), LIBCURL(curl_mime_free));
  for (const auto& [name, value, file_name] : fields) {
    curl_mimepart* part = LIBCURL(curl_mime_addpart)(form.get());
    LIBCURL(curl_mime_name)(part, name.c_str());
    LIBCURL(curl_mime_data)(part, value.data(), value.size());
    if (file_name.empty()) continue;
    LIBCURL(curl_mime_filename)(part, file_name.c_str());
    LIBCURL(curl_mime_type)(part, "application/octet-stream");
  }
  set_option(handle_.get(), CURLOPT_MIMEPOST, form.get());
  return perform(url);
}

HttpResponse HttpClient::perform(const std::string& url) {
  if (!url.starts_with("https://") && !url.starts_with("http://")) {
    throw Error("the judge's address must start with https:// or http://");
  }
  CURL* curl = handle_.get();
  HttpResponse response;
  std::array<char, CURL_ERROR_SIZE> cause{};
  const Owned<curl_slist> headers(LIBCURL(curl_slist_append)(nullptr, "Expect:"),
                                  LIBCURL(curl_slist_free_all));
  set_option(curl, CURLOPT_URL, url.c_str());
  set_option(curl, CURLOPT_HTTPHEADER, headers.get());
  set_option(curl, CURLOPT_WRITEDATA, &response.body);
  set_option(curl, CURLOPT_ERRORBUFFER, cause.data());
  const CURLcode code = transfer(curl, options_.is_interrupted);
  set_option(curl, CURLOPT_ERRORBUFFER, nullptr);
  if (code != CURLE_OK) {
    long sent_bytes = 0;
    LIBCURL(curl_easy_getinfo)(curl, CURLINFO_REQUEST_SIZE, &sent_bytes);
    throw NoResponse("no answer from " + shown_url(url) + ": " +
                         (cause[0] != 0 ? cause.data() : LIBCURL(curl_easy_strerror)(code)),
                     sent_bytes > 0);
  }
  LIBCURL(curl_easy_getinfo)(curl, CURLINFO_RESPONSE_CODE, &response.status);
  char* location = nullptr;
  LIBCURL(curl_easy_getinfo)(curl, CURLINFO_REDIRECT_URL, &location);
  if (location != nullptr) response.location = shown_url(location);
  LIBCURL(curl_easy_getinfo)(curl, CURLINFO_RETRY_AFTER, &response.retry_after_seconds);
  return response;
}

std::string download_page(std::string url, const std::function<bool()>& is_interrupted) {
  HttpClient client(
      {.user_agent = "rubble-kit/" RUBBLE_KIT_VERSION, .is_interrupted = is_interrupted});
  const std::string host = PageAddress(url).host;
  for (int redirects = 0;; ++redirects) {
    HttpResponse response = client.get(url);
    if (response.status == 200) return std::move(response.body);
    const std::string& next = response.location;
    if (!next.starts_with("http") || !PageAddress(next).is_on(host) || redirects == 5) {
      throw Error("{} answers with status {}{}; save the page in your browser, and name that file",
                  shown_url(url), response.status, preceded(", and points to ", next));
    }
    url = next;
  }
}

std::string url_escape(const std::string& text) {
  return take_curl_string(
      LIBCURL(curl_easy_escape)(nullptr, text.c_str(), static_cast<int>(text.size())));
}

std::string shown_url(const std::string& url) {
  const Owned<CURLU> parts(LIBCURL(curl_url)(), LIBCURL(curl_url_cleanup));
  if (LIBCURL(curl_url_set)(parts.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK) {
    return "a malformed address";
  }
  LIBCURL(curl_url_set)(parts.get(), CURLUPART_USER, nullptr, 0);
  LIBCURL(curl_url_set)(parts.get(), CURLUPART_PASSWORD, nullptr, 0);
  char* shown = nullptr;
  LIBCURL(curl_url_get)(parts.get(), CURLUPART_URL, &shown, 0);
  return take_curl_string(shown);
}

}  // namespace judge
