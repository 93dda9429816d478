#pragma once

#include <string>

#include "cli/console.hpp"
#include "engine/referee.hpp"
#include "engine/test_run.hpp"

namespace judge {

struct Showing {
  std::string problem;
  std::string solution;
  std::string rerun;  // The command that judges it, to which --only is added.
  bool verbose = false;
};

// Judges a build and prints as it goes: quiet on success, exact on failure.
RunResult judge_and_show(Console& console, Workshop& workshop, const Group& root,
                         const Referee& referee, const Build& build, RunPlan plan,
                         const Showing& showing);

}  // namespace judge
