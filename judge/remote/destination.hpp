#pragma once

#include <string>

namespace judge {

// What a problem's page tells about where to submit.
struct Destination {
  enum class Kind { unknown, kattis, domjudge, browser };

  Kind kind = Kind::unknown;
  std::string problem{};
  std::string contest{};
  std::string url{};  // DOMjudge's base, or the page to paste on.
};

Destination destination_of(const std::string& problem_url);

}  // namespace judge
