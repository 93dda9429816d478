#pragma once

#include <string>

#include "authoring/verify_and_export.hpp"
#include "cli/console.hpp"
#include "workspace/open_problem.hpp"

namespace judge {

// Judges a solution and prints as it goes: quiet on success, exact on failure. `rerun` is the
// command that judges it again, to which --only is added.
RunResult judge_and_show(Console& console, OpenProblem& open, const Solution& solution,
                         RunPlan plan, const std::string& rerun, bool verbose = false);

// The same for a run that is over.
void show_run(Console& console, const RunResult& run, bool verbose);

// Verifies a package and prints as it goes.
Verification verify_and_show(Console& console, OpenProblem& open, const VerifyScope& scope = {});

Exit exit_for(Verification::Status status);

}  // namespace judge
