#pragma once

#include "model/result.hpp"
#include "model/timing.hpp"

namespace judge {

// Pairs the two runs' scores on each case, and fills in `timing`, which says which way is better.
void compare_scores(const RunResult& before, const RunResult& after, Timing& timing);

}  // namespace judge
