#pragma once

#include "cli/console.hpp"
#include "search/shape/problem_shape.hpp"

namespace judge {

// A result that rests on a shape must show it, since the statement may allow less.
void show_shape(Console& console, const ProblemShape& shape);

}  // namespace judge
