#pragma once

#include <exception>
#include <stdexcept>

namespace judge {

// The judge, its usage or the cases are at fault. A solution's failure is a value instead.
struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Interrupted : std::exception {};

}  // namespace judge
