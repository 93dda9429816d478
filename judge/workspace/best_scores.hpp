#pragma once

#include "judging/context.hpp"
#include "model/problem.hpp"
#include "model/result.hpp"

namespace judge {

// Before a run, whose results a damaged file would otherwise cost.
void require_readable_best_scores(const Problem& problem);

// Holds the run's scores against the best known, and keeps those that are better. A best score
// belongs to its input's bytes, the scorer and the objective.
void rank_against_best(Context& context, const Problem& problem, RunResult& run);

}  // namespace judge
