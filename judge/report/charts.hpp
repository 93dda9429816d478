#pragma once

#include <string>
#include <string_view>

#include "model/result.hpp"
#include "model/timing.hpp"
#include "model/verification.hpp"

namespace judge {

// The class in page.css that colours it.
std::string_view tone_of(Verdict verdict);
std::string_view tone_of(Change change);

// As SVG: each case's CPU time, on a log scale up to the limit.
std::string time_chart(const RunResult& run);

// As SVG: the whole ratio, then those of the cases that changed most, with their intervals.
std::string ratio_chart(const Timing& timing);

// As SVG: each submission's slowest time, on a log scale, against the limit.
std::string submission_chart(const Verification& verification);

}  // namespace judge
