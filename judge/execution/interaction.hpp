#pragma once

#include <string>
#include <vector>

#include "execution/runner.hpp"

namespace judge {

struct Interaction {
  Execution solution;
  Execution interactor;
  bool interactor_ended_first = false;
  std::string stall;       // Why the solution ran out of wall-clock time, if it did.
  std::string transcript;  // Its end: "< " starts the interactor's lines, "> " the solution's.
};

struct Participant {
  Runner& runner;
  Job job;
};

// Runs the two with each one's output as the other's input. If the interactor ends first with
// anything but an accepting status, the solution is stopped. If the solution fails first, the
// interactor has one more second.
Interaction run_interaction(Participant solution, Participant interactor,
                            const std::vector<int>& accepting_statuses);

}  // namespace judge
