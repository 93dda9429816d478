#pragma once

#include <functional>

#include "judging/open_problem.hpp"
#include "model/verification.hpp"

namespace judge {

// Every case must have an answer and a valid input, and every invalid input be rejected.
InputCheck verify_inputs(Context& context, const Problem& problem);

void verify_submissions(OpenProblem& open, const std::function<void(SubmissionCheck)>& on_check);

}  // namespace judge
