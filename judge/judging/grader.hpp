#pragma once

#include "judging/context.hpp"
#include "model/grade.hpp"
#include "model/problem.hpp"

namespace judge {

// Runs the problem's own grader, which reads a "VERDICT SCORE" line for each part and prints one.
// Nothing if it has none.
Grader build_grader(Context& context, const Problem& problem);

}  // namespace judge
