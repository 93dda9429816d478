#pragma once

#include <string>
#include <vector>

#include "model/result.hpp"
#include "model/timing.hpp"
#include "model/verification.hpp"

namespace judge {

std::string runs_as_json(const std::vector<RunResult>& runs);
std::string verifications_as_json(const std::vector<Verification>& verifications);
std::string timing_as_json(const Timing& timing);

}  // namespace judge
