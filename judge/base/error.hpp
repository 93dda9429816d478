#pragma once

#include <exception>
#include <stdexcept>
#include <string>

namespace judge {

// The judge, its usage or the cases are at fault. A solution's failure is a value instead.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Interrupted : std::exception {};

// A program was stopped because the time that the user gave has run out. Nobody is at fault.
struct OutOfTime : std::exception {};

// Throws an Error that ends with the cause in errno.
[[noreturn]] void throw_system_error(const std::string& action);

}  // namespace judge
