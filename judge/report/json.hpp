#pragma once

#include <string>
#include <vector>

#include "model/report.hpp"
#include "model/timing.hpp"
#include "model/verification.hpp"

namespace judge {

std::string report_as_json(const Report& report);
std::string verifications_as_json(const std::vector<Verification>& verifications);
std::string timing_as_json(const Timing& timing);

}  // namespace judge
