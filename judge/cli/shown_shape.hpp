#pragma once

#include "cli/console.hpp"
#include "cli/kept_apart.hpp"
#include "search/problem_shape.hpp"

namespace judge {

// A result that rests on a shape must show it, since the statement may allow less.
void show_shape(Console& console, const ProblemShape& shape);

// A line that says how to get beyond the bounds of a guessed shape.
std::string bounds_advice(const ProblemShape& shape, const FollowUp& follow_up);

}  // namespace judge
