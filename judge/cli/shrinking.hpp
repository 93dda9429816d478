#pragma once

#include <CLI/CLI.hpp>

#include "cli/console.hpp"
#include "cli/options.hpp"
#include "search/input_tester.hpp"
#include "search/stress.hpp"
#include "workspace/overrides.hpp"

namespace judge {

// The options and the output that `judge stress`, `judge worst` and `judge test --shrink` share.

// --runs, --seconds and --seed.
class SearchOptions {
 public:
  explicit SearchOptions(CLI::App& parser);
  StressPlan plan() const;

 private:
  std::optional<std::size_t> runs_;
  std::optional<double> seconds_;
  std::uint64_t seed_;
};

// A result that rests on a shape must show it, since the statement may allow less.
void show_shape(Console& console, const ProblemShape& shape);

// A line that says how to get beyond the bounds of a guessed shape.
std::string bounds_advice(const ProblemShape& shape, const FollowUp& follow_up);

constexpr const char* possible_counterexample_text =
    "This is only a possible counterexample, because the shape of the inputs is a guess.\n";

// If a find is kept apart from the cases, this says so, and gives the command that adds it.
std::string kept_apart_text(const Problem& problem, const Find& find, const FollowUp& follow_up);

// From a failing input to a saved case.
class Shrinking {
 public:
  explicit Shrinking(CLI::App& parser, Overrides& overrides);

  const std::string& save_folder() const { return save_; }

  // Shrinks, shows and saves. Ctrl-C ends the shrinking, and is thrown on once the best is saved.
  // `shown` is the shape that the input was made from.
  void finish(Console& console, OpenProblem& open, const InputTester& tester,
              const Counterexample& original, const FollowUp& follow_up,
              const std::optional<ProblemShape>& shown = {}) const;

 private:
  std::string save_;
  double seconds_ = 10;
};

}  // namespace judge
