#pragma once

#include <CLI/CLI.hpp>

#include "cli/console.hpp"
#include "cli/kept_apart.hpp"
#include "search/input_tester.hpp"
#include "search/problem_shape.hpp"
#include "workspace/overrides.hpp"

namespace judge {

// What `judge stress` and `judge test --shrink` share: from a failing input to a saved case.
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
