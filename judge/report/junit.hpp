#pragma once

#include <string>
#include <vector>

#include "model/result.hpp"
#include "model/verification.hpp"

namespace judge {

// One suite for each run. JE is an error, RAN is skipped, and a compile error is one failed test.
std::string runs_as_junit(const std::vector<RunResult>& runs);

// One suite for each package, with a test for the package itself and one for each submission.
std::string verifications_as_junit(const std::vector<Verification>& verifications);

}  // namespace judge
