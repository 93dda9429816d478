#pragma once

#include "model/measurements.hpp"
#include "search/stress.hpp"
#include "search/worst/work_meter.hpp"
#include "shape/instance.hpp"

namespace judge {

// An input, and what it costs.
struct Candidate {
  Instance instance;
  Cost cost;
  std::optional<std::size_t> pattern{};  // The index that invent_hard gave it or its ancestor.
  bool is_new = true;                    // It is none of the problem's cases.
};

using CandidateRef = std::shared_ptr<const Candidate>;

struct Climbed {
  CandidateRef best;
  std::size_t runs = 0;
  std::size_t rejected = 0;  // By the validator.
  bool was_interrupted = false;
};

// Tries the classic patterns, and then edits the costliest inputs, until the plan is over or the
// solution fails. Counted work, a seed and a number of runs give the same result with up to four
// jobs.
Climbed climb(Context& context, const WorkMeter& meter, const InputTester& tester,
              const Shape& shape, const std::vector<CandidateRef>& starts, const StressPlan& plan);

struct FoundWorst {
  WorstCase worst;
  std::string input;
  bool was_interrupted = false;  // Then the input has not been timed.
  std::optional<std::string> answer{};
  Find find{};
};

// The largest come first. It takes the generator's time out of the plan.
Examples examples_for_worst(OpenProblem& open, StressPlan& plan);

// Searches for the input of the shape that costs the solution most, explains that cost, rules on
// the output, and saves the input.
FoundWorst find_worst(OpenProblem& open, WorkMeter& meter, const InputTester& tester,
                      const Shape& shape, const Examples& examples, const StressPlan& plan,
                      const fs::path& chosen_folder);

}  // namespace judge
