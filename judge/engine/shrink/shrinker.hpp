#pragma once

#include <cstddef>

#include "engine/case_store.hpp"
#include "engine/prober.hpp"

namespace judge {

struct Shrunk {
  enum class End { finished, out_of_time, interrupted };

  Counterexample smallest;
  End end = End::finished;
  std::size_t tries = 0;
  double seconds = 0;
  SavedCase saved{};
  std::optional<SavedCase> saved_original{};  // Kept too if no validator vouches for the smallest.
};

// Looks for a smaller input that is valid, that the reference can answer, and that fails in the
// same way, and saves it. Unless the time runs out, the result is the same with any number of jobs.
Shrunk shrink_and_save(Workshop& workshop, const Prober& prober, const Counterexample& original,
                       double budget_seconds, const CaseFolder& folder);

}  // namespace judge
