#pragma once

#include <fmt/format.h>

#include <cerrno>
#include <stdexcept>
#include <string>
#include <system_error>

namespace judge {

// The judge, its usage or the cases are at fault. A solution's failure is a value instead.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;

  template <class First, class... Rest>
  Error(fmt::format_string<First, Rest...> format, First&& first, Rest&&... rest)
      : std::runtime_error(fmt::vformat(format, fmt::make_format_args(first, rest...))) {}
};

struct Interrupted : std::exception {};

// A program was stopped because the time that the user gave has run out. Nobody is at fault.
struct OutOfTime : std::exception {};

// Throws an Error that ends with the system's words for the cause.
[[noreturn]] inline void throw_system_error(const std::string& action, int cause = errno) {
  throw Error("cannot {}: {}{}", action, std::generic_category().message(cause),
              cause == EFBIG ? " for the inherited limit (ulimit -f)" : "");
}

}  // namespace judge
