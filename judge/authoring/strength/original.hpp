#pragma once

#include "authoring/case_survey.hpp"
#include "model/verification.hpp"
#include "workspace/open_problem.hpp"

namespace judge {

// The accepted submission in which the mistakes are made.
struct Original {
  const Submission& submission;
  const RunResult& run;
};

// The shortest of the quick ones, since it has the least code that no valid input runs.
Original choose_original(OpenProblem& open, const Verification& verification);

// A mutant that passes a subtask gets its points, whatever the samples and the other subtasks say.
std::vector<CaseResult> results_that_count(const Problem& problem, const CaseGroup& group,
                                           const RunResult& run);

}  // namespace judge
