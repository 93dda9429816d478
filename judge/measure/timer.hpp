#pragma once

#include <span>

#include "model/timing.hpp"
#include "workspace/open_problem.hpp"

namespace judge {

// A solution passed its cases, and then failed one while it was being measured.
struct FlakySolution : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct ComparedPair {
  OpenProblem& open;
  std::span<const CaseRef> cases;
  Program before;
  Program after;
};

// Runs each case with both, back to back and taking turns to go first, round after round, until
// the interval is tight or the time is up. One program runs at a time. It fills in `timing`.
void time_both(Context& context, const ComparedPair& compared, std::optional<double> given_seconds,
               Timing& timing);

// Counts each case once, under valgrind. The counts repeat, so the interval has no width.
void count_instructions(Context& context, const ComparedPair& compared, Timing& timing);
fs::path require_valgrind();

// The CPU time of an empty program in the solution's language, if there is one.
std::optional<double> startup_ms(Context& context, const fs::path& solution);

}  // namespace judge
