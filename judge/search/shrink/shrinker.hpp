#pragma once

#include <cstddef>

#include "judging/new_cases/case_store.hpp"
#include "search/input_tester.hpp"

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
Shrunk shrink_and_save(Context& context, const InputTester& tester, const Counterexample& original,
                       double budget_seconds, const CaseFolder& folder);

}  // namespace judge
