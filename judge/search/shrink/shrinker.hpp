#pragma once

#include <cstddef>

#include "search/input_tester.hpp"
#include "search/problem_shape.hpp"
#include "workspace/new_cases/case_store.hpp"

namespace judge {

struct Shrunk {
  enum class End { finished, out_of_time, interrupted };

  Counterexample smallest;
  End end = End::finished;
  std::size_t tries = 0;
  double seconds = 0;
  std::optional<SavedCase> saved{};
  std::optional<SavedCase> saved_original{};  // Kept too if no validator vouches for the smallest.
};

// Over 32 MiB, merely taking an input apart costs more than the time for shrinking it.
bool is_too_large_to_shrink(std::string_view input);

// Looks for a smaller input that has the shape or that the validator accepts, that the reference
// can answer, and that fails in the same way, and saves it. Unless the time runs out, the result is
// the same with any number of jobs.
Shrunk shrink_and_save(Context& context, const InputTester& tester, const Counterexample& original,
                       const Shape* shape, double budget_seconds, const CaseFolder& folder);

// One that the failing input has, if there is any.
std::optional<ProblemShape> shape_for_shrinking(OpenProblem& open, const std::string& input);

}  // namespace judge
