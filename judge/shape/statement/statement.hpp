#pragma once

#include "shape/shape.hpp"
#include "shape/statement/page.hpp"

namespace judge {

// The shape that the page describes, if it states any bound. Every example has it: a sentence that
// one contradicts counts as unread, and the examples fill in what the page leaves open, as a guess.
std::optional<Shape> read_shape(const Page& page, std::vector<std::string_view> examples);

// As learn_shape does, for examples that are a function's arguments.
std::optional<Shape> learn_function_shape(const std::vector<std::string_view>& examples);

}  // namespace judge
