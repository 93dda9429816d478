#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "shape/shape.hpp"

namespace judge {

struct Violation {
  std::size_t line;  // From 1.
  std::string rule;  // Such as "k is 7; the shape says at most n-1, which is 4".
};

// The first 20 violations at most, by line, and none if the input has the shape. If its lines and
// tokens do not fit, that is the only one, since the values after it have no meaning.
std::vector<Violation> check(const Shape& shape, std::string_view input);

}  // namespace judge
