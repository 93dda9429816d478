#pragma once

#include <cerrno>
#include <exception>
#include <stdexcept>
#include <string>
#include <system_error>

namespace judge {

// The judge, its usage or the cases are at fault. A solution's failure is a value instead.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Interrupted : std::exception {};

// Throws an Error that ends with the cause in errno.
[[noreturn]] inline void throw_system_error(const std::string& action) {
  throw Error("cannot " + action + ": " + std::generic_category().message(errno));
}

}  // namespace judge
