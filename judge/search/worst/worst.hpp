#pragma once

#include "model/worst_case.hpp"
#include "search/find.hpp"
#include "search/worst/climb.hpp"

namespace judge {

struct FoundWorst {
  WorstCase worst;
  std::string input;
  bool was_interrupted = false;  // Then the input has not been timed.
  std::optional<std::string> answer{};
  Find find{};
};

// Takes the generator's time out of the plan.
ProblemExamples examples_for_worst(OpenProblem& open, StressPlan& plan);

// Searches for the input of the shape that costs the solution most, explains that cost, rules on
// the output, and saves the input.
FoundWorst find_worst(OpenProblem& open, WorkMeter& meter, const InputTester& tester,
                      const Shape& shape, const ProblemExamples& examples, const StressPlan& plan,
                      const fs::path& chosen_folder);

}  // namespace judge
