#pragma once

#include "judging/context.hpp"
#include "model/limits.hpp"
#include "model/problem.hpp"

namespace judge {

// The problem's own limits, else the defaults. A package that states no time limit gets one from
// its submissions' times, which is remembered until anything that they depend on changes.
Limits limits_of(Context& context, const Problem& problem);

}  // namespace judge
