#pragma once

#include "model/verification.hpp"
#include "workspace/open_problem.hpp"

namespace judge {

// Every case must have a valid input and a valid answer, and the validators and the checker must
// say the right thing to the files that test them. What cannot be checked is added to `gaps`.
InputCheck verify_data(OpenProblem& open, Words& gaps);

}  // namespace judge
