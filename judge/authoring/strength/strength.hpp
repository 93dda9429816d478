#pragma once

#include "model/verification.hpp"
#include "workspace/open_problem.hpp"

namespace judge {

struct StrengthPlan {
  std::vector<CaseRef> cases;
  double seconds = 0;
  fs::path save_folder{};  // Empty if nothing is to be saved.
};

// Makes small mistakes in one of the accepted submissions that were verified, runs the cases on
// them, and looks for valid inputs that expose those which pass. Ctrl-C only ends it early.
Strength measure_strength(OpenProblem& open, const Verification& verification,
                          const StrengthPlan& plan);

}  // namespace judge
