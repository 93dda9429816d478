#pragma once

#include "search/input_tester.hpp"
#include "search/problem_shape.hpp"

namespace judge {

struct Shrunk {
  enum class End { finished, out_of_time, interrupted };

  Counterexample smallest;
  End end = End::finished;
  std::size_t tries = 0;
  double seconds = 0;
  Find find{};
  std::optional<std::string> reference_fault{};  // It makes the find a guess.
  std::optional<SavedCase> saved_original{};  // Kept too if no validator vouches for the smallest.
};

// Looks for a smaller input that has the shape or that the validator accepts, that the reference
// can answer, and that fails in the same way, and saves it. Unless the time runs out, the result is
// the same with any number of jobs.
Shrunk shrink_and_save(OpenProblem& open, const InputTester& tester, const Counterexample& original,
                       const std::optional<ProblemShape>& shape, double budget_seconds,
                       const fs::path& chosen_folder);

// The same without saving. It keeps to a statement's bounds even if the validator allows more.
Shrunk shrink_within_bounds(Context& context, const InputTester& tester,
                            const Counterexample& original,
                            const std::optional<ProblemShape>& shape, double budget_seconds);

// One that the failing input has, if there is any.
std::optional<ProblemShape> shape_for_shrinking(OpenProblem& open, const std::string& input);

}  // namespace judge
