#pragma once

#include <string>

#include "shape/shape.hpp"

namespace judge {

// As `judge shape` prints it, and as parse_shape reads it.
std::string shape_text(const Shape& shape);
std::string field_text(const Shape& shape, const Field& field);
std::string expression_text(const Shape& shape, const Expression& expression, int decimals = 0);

// Every bound of the result is `Source::written`. A mistake is an Error with its line and column,
// and so is a shape whose inputs could have more than `most_values_in_input` values.
Shape parse_shape(std::string_view text, const std::string& file);

}  // namespace judge
