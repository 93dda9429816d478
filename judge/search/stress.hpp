#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "base/deadline.hpp"
#include "search/input_tester.hpp"
#include "search/problem_shape.hpp"

namespace judge {

struct StressPlan {
  std::uint64_t seed = 1;
  std::size_t runs = 0;
  double seconds = 0;
};

struct KnownCases {
  std::size_t passed = 0;
  std::optional<CaseResult> failure{};
};

// Runs the problem's own cases before a search invents any, the simplest first, and takes the time
// for that out of the plan. It is an error if the reference gets one wrong, since the search would
// then call right answers wrong, or find two wrong programs in agreement.
KnownCases run_known_cases(OpenProblem& open, const InputTester& tester, StressPlan& plan);

// Why a stress run ended early: the solution failed, or one of the programs around it did.
struct StressFailure {
  std::string call;  // Of the generator.
  Counterexample example;
  std::optional<std::string> helper_failure;
  std::shared_ptr<const InputTester> tester{};  // If it was found without the reference.
};

struct StressResult {
  std::size_t runs = 0;  // Up to the failure, or else those in which everything was checked.
  double seconds = 0;
  std::optional<StressFailure> failure;
  std::string slowest_call{};
  Usage slowest{};
  std::size_t rejected = 0;          // Inputs of the shape that the validator refused.
  std::string reached{};             // The sizes and values of the inputs that were judged.
  Words also_checked{};              // What was tried besides those runs, a line for each.
  bool is_guess = false;             // The inputs may not be valid.
  bool is_partial = false;           // The full size was missed, or a difference was not counted.
  Verdict all_clear = Verdict::RAN;  // It is AC only if outputs were checked, and neither is so.
};

// Where the inputs come from: the generators in turn, or else the shape.
struct InputSource {
  std::vector<StressGenerator> generators;
  std::optional<ProblemShape> shape{};
};

// A case that surely fails is worth more than any guess. So after one, a shape is returned only if
// the user or a validator vouches for it.
std::optional<ProblemShape> shape_for_stress(OpenProblem& open, const InputTester& tester,
                                             const KnownCases& known);

// Builds the solution so that it stops at an overflow, if its language can.
using CheckedBuilder = std::function<std::optional<Program>()>;

// Each run's seed and size follow from its number, and the lowest failing run wins, so a seed
// gives the same failure with any number of jobs. Without a source there is no run. A shape with
// the problem's real bounds is also tried at its full size, and on the checked build.
StressResult stress(Context& context, const InputTester& tester, const InputSource& source,
                    const StressPlan& plan, const CheckedBuilder& build_checked);

}  // namespace judge
