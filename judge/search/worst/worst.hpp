#pragma once

#include "model/worst_case.hpp"
#include "search/problem_shape.hpp"
#include "search/worst/climb.hpp"

namespace judge {

struct FoundWorst {
  WorstCase worst;
  std::string input;
  bool was_interrupted =
      false;  // Then it is only what the search had seen, and has not been timed.
};

// Searches for the input of the shape that costs the solution most, and explains that cost.
FoundWorst find_worst(OpenProblem& open, WorkMeter& meter, const InputTester& tester,
                      const Shape& shape, const ProblemExamples& examples, const StressPlan& plan);

}  // namespace judge
