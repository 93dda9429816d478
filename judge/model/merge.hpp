#pragma once

#include <vector>

#include "model/aggregate.hpp"
#include "model/problem.hpp"
#include "model/report.hpp"

namespace judge {

// The problem that reports were made on, for what they cannot hold.
struct MergedProblem {
  const Problem& problem;
  GroupScorer group_scorer;
};

// Puts shards together as if they had been one run. It is an error if one is missing or repeated,
// or if they are not of the same work.
Report merge_reports(std::vector<Report> reports, const std::optional<MergedProblem>& known);

}  // namespace judge
