#pragma once

#include <string>

#include "shape/shape.hpp"

namespace judge {

// As `judge shape` prints it, and as parse_shape reads it.
std::string shape_text(const Shape& shape);

}  // namespace judge
