#pragma once

#include <functional>
#include <vector>

#include "workspace/open_problem.hpp"

namespace judge {

struct GradePlan {
  std::vector<fs::path> submissions;
  std::vector<CaseRef> cases;
  BuildOptions options;
  bool keeps_first_failure = false;  // With its evidence.
  // Gets each submission's run once, in any order, and one at a time.
  std::function<void(std::size_t index, RunResult run)> on_run;
};

// Builds and judges the submissions on all workers. After Ctrl-C, those that are not finished get a
// JE that says so.
void grade_all(OpenProblem& open, const GradePlan& plan);

}  // namespace judge
