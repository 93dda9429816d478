#pragma once

#include <functional>

#include "model/verification.hpp"
#include "workspace/open_problem.hpp"

namespace judge {

// Hears of each part as soon as it is checked.
struct VerifyProgress {
  std::function<void(const InputCheck&)> on_inputs;
  std::function<void(const SubmissionCheck&)> on_submission;
};

// Every case must have an answer and a valid input, every invalid input be rejected, and every
// submission get the verdicts that it is meant to.
Verification verify_package(OpenProblem& open, const VerifyProgress& progress);

}  // namespace judge
