#pragma once

#include "judging/context.hpp"
#include "model/aggregate.hpp"
#include "model/problem.hpp"

namespace judge {

// Builds the program in a package's graders/, which reads a "VERDICT SCORE" line for each part of a
// group and prints one for the whole. The result is empty if the problem has none.
GroupScorer build_group_scorer(Context& context, const Problem& problem);

}  // namespace judge
