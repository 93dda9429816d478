#pragma once

#include <optional>

#include "measure/comparison.hpp"

namespace judge {

// The result of a solution that has passed this case before. A failure is thrown.
CaseResult passed(CaseResult result);

// Runs each case with both, round after round, until the interval is tight or the time is up. It
// fills in the pairs, the totals and the ratios.
void time_both(OpenProblem& open, const Contender& before, const Contender& after,
               std::optional<double> given_seconds, Timing& timing);

}  // namespace judge
