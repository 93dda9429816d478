#pragma once

#include <string>
#include <vector>

#include "model/result.hpp"

namespace judge {

// A suite a run. JE is an error, RAN is skipped, and a compile error is one failed test.
std::string runs_as_junit(const std::vector<RunResult>& runs);

}  // namespace judge
