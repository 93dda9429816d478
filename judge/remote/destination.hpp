#pragma once

#include <optional>
#include <string>

namespace judge {

// What a problem's page tells about where to submit.
struct Destination {
  enum class Kind { unknown, kattis, domjudge, browser };

  Kind kind = Kind::unknown;
  std::string problem{};
  std::string contest{};
  std::string url{};  // DOMjudge's base, the page to paste on, or the Kattis site's host.
  std::string assignment{};
};

Destination destination_of(const std::string& problem_url);

// Whether it is one problem's page. A package's source is often its contest's home page instead.
bool is_problem_page(const std::string& url);

// A sentence, if a source of this size is more than the problem's judge takes. An unknown judge is
// held to the lowest common limit.
std::optional<std::string> size_warning(std::size_t bytes, const std::string& problem_url);

}  // namespace judge
