#pragma once

#include "core/limits.hpp"
#include "core/problem.hpp"
#include "engine/workshop.hpp"

namespace judge {

// The problem's own limits, else the defaults. A package that states no time limit gets one from
// its submissions' times, which is remembered until they or the cases change.
Limits limits_of(Workshop& workshop, const Problem& problem);

}  // namespace judge
