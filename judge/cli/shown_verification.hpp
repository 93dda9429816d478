#pragma once

#include "cli/console.hpp"
#include "model/verification.hpp"
#include "workspace/open_problem.hpp"

namespace judge {

// Verifies a package and prints as it goes.
Verification verify_and_show(Console& console, OpenProblem& open);

Exit exit_for(Verification::Status status);

}  // namespace judge
