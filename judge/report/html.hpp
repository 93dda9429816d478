#pragma once

#include <string>
#include <vector>

#include "model/result.hpp"
#include "model/timing.hpp"

namespace judge {

// Each is one page with no script, which loads nothing.
std::string runs_as_html(const std::vector<RunResult>& runs);
std::string timing_as_html(const Timing& timing);

}  // namespace judge
