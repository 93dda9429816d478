#pragma once

#include <functional>
#include <span>

#include "model/result.hpp"
#include "model/test_case.hpp"

namespace judge {

// A problem's own way to make a group's verdict and score from those of its parts.
using GroupScorer = std::function<Ruling(const Words& arguments, const std::vector<Ruling>& parts)>;

// Under the default rule the verdict is JE if any is, else that of the first failure in `results`,
// else RAN if any is or nothing was judged, else AC. There is a score if any case has one.
GroupResult aggregate(const Group& group, std::span<const CaseResult> results,
                      const GroupScorer& scorer = {});

// Sets the run's total from the cases that it holds.
void aggregate_run(RunResult& run, const Group& root, const GroupScorer& scorer);

}  // namespace judge
