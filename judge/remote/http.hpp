#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "base/error.hpp"

namespace judge {

struct Login {
  std::string user;
  std::string password;
};

struct HttpResponse {
  long status = 0;
  std::string body;
  std::string location;  // Of a redirect, which is never followed.
  std::int64_t retry_after_seconds = 0;

  bool forbids() const { return status == 401 || status == 403 || status == 404; }
};

// No whole response came.
struct NoResponse : Error {
  NoResponse(const std::string& cause, bool was_sent) : Error(cause), maybe_delivered(was_sent) {}

  bool maybe_delivered;
};

struct FormField {
  std::string name;
  std::string value;
  std::string file_name{};  // Set for a file.
};

// Keeps cookies and verifies TLS. It follows no redirect, so credentials go only where the user
// pointed them, and it never repeats a request by itself.
class HttpClient {
 public:
  struct Options {
    std::string user_agent;
    std::optional<Login> login{};  // For Basic authentication.
    std::string ca_bundle{};       // In place of the system's.
    std::function<bool()> is_interrupted{};
  };

  explicit HttpClient(Options options);

  HttpResponse get(const std::string& url);
  HttpResponse post_form(const std::string& url, const std::vector<FormField>& fields);
  HttpResponse post_multipart(const std::string& url, const std::vector<FormField>& fields);

 private:
  HttpResponse perform(const std::string& url);

  Options options_;
  std::unique_ptr<void, void (*)(void*)> handle_;
};

// A public page. It follows redirects within the site, and any refusal is an error.
std::string download_page(std::string url, const std::function<bool()>& is_interrupted);

std::string url_escape(const std::string& text);

// Without any user name and password, and so fit to show.
std::string shown_url(const std::string& url);

}  // namespace judge
