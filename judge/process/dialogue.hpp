#pragma once

#include <string>

#include "process/runner.hpp"

namespace judge {

struct Dialogue {
  Execution solution;
  Execution interactor;
  bool interactor_ended_first = false;
  std::string transcript;  // Its end: "< " starts the interactor's lines, "> " the solution's.
};

struct Speaker {
  Runner& runner;
  Job job;
};

// Runs the two with each one's output as the other's input. If the interactor ends first with
// anything but `accepting_status`, the solution is stopped.
Dialogue run_dialogue(Speaker solution, Speaker interactor, int accepting_status);

}  // namespace judge
