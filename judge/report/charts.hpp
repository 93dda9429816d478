#pragma once

#include <string>
#include <string_view>

#include "model/result.hpp"
#include "model/timing.hpp"
#include "model/verification.hpp"
#include "report/style.hpp"

namespace judge {

// The class in page.css for red, green or yellow.
std::string_view tone_of(Colour colour);

// As SVG: each case's CPU time, on a log scale up to the limit.
std::string time_chart(const RunResult& run);

// As SVG: the whole ratio, then those of the cases that changed most, with their intervals.
std::string ratio_chart(const Timing& timing);

// As SVG: each submission's slowest time, on a log scale, against the limit.
std::string submission_chart(const Verification& verification);

}  // namespace judge
