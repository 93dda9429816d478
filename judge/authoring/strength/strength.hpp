#pragma once

#include <memory>

#include "authoring/case_survey.hpp"
#include "model/verification.hpp"
#include "workspace/open_problem.hpp"

namespace judge {

struct StrengthPlan {
  std::vector<CaseRef> cases{};
  double seconds = 0;
  fs::path save_folder{};                      // Empty if nothing is to be saved.
  std::shared_ptr<const CaseSurvey> survey{};  // The one that verifying has made, if any.
};

// An error if the folder can take no file, or if new cases in it would be lost, would not count or
// would change the scores. It is quick, so call it before verifying. An empty name passes.
void require_folder_for_cases(const Problem& problem, const fs::path& folder);

// Makes small mistakes in one of the accepted submissions that were verified, runs the cases on
// them, and looks for valid inputs that expose those which pass. Ctrl-C only ends it early.
Strength measure_strength(OpenProblem& open, const Verification& verification,
                          const StrengthPlan& plan);

}  // namespace judge
