#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/text.hpp"

namespace judge {

// Enough of a problem page's address to tell the judge and the problem. Nothing is sent to it.
struct PageAddress {
  std::string host;
  Words path;

  explicit PageAddress(std::string_view url);

  bool is_on(std::string_view domain) const;

  // The part of the path that follows `name`: after("problems") is "hello" in /problems/hello.
  std::optional<std::string> after(std::string_view name) const;
};

}  // namespace judge
