#pragma once

#include <functional>

#include "core/verification.hpp"
#include "engine/open_problem.hpp"

namespace judge {

// Every case must have an answer and a valid input, and every invalid input be rejected.
InputCheck verify_inputs(Workshop& workshop, const Problem& problem);

void verify_submissions(OpenProblem& open, const std::function<void(SubmissionCheck)>& on_check);

}  // namespace judge
