#pragma once

#include <cstddef>

#include "engine/prober.hpp"

namespace judge {

struct Shrunk {
  enum class End { finished, out_of_time, interrupted };

  Counterexample smallest;
  End end = End::finished;
  std::size_t tries = 0;
  double seconds = 0;
};

// Looks for a smaller input that is valid, that the reference can answer, and that fails in the
// same way. Unless the time runs out, the result does not depend on the size of the crew.
Shrunk shrink_counterexample(Workshop& workshop, const Prober& prober, Counterexample original,
                             double budget_seconds);

}  // namespace judge
