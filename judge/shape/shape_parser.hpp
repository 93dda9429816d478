#pragma once

#include <string>

#include "shape/shape.hpp"

namespace judge {

// Reads what shape_text writes, and what people make of it. A mistake is an error with its line and
// column, and so is a shape whose inputs could have more than `most_values_in_input` values.
Shape parse_shape(std::string_view text, const std::string& file);

}  // namespace judge
