#pragma once

#include "judging/context.hpp"
#include "model/aggregate.hpp"
#include "model/problem.hpp"

namespace judge {

// Runs the problem's own grader, which reads a "VERDICT SCORE" line for each part and prints one.
// Nothing if it has none.
GroupScorer build_group_scorer(Context& context, const Problem& problem);

}  // namespace judge
