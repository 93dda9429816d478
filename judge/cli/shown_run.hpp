#pragma once

#include <string>

#include "authoring/verify_and_export.hpp"
#include "cli/console.hpp"
#include "workspace/open_problem.hpp"

namespace judge {

// Prints the compiler's errors or warnings, and says whether there is a program.
bool show_build(Console& console, const Build& build);

// The line that says how to judge one case again; empty if there is no `test_command`.
std::string again_text(const std::string& test_command, const CaseResult& result,
                       const char* more_options = "");

// Judges a solution and prints as it goes: quiet on success, exact on failure. `rerun` is the
// command that judges it again, to which --only is added.
RunResult judge_and_show(Console& console, OpenProblem& open, const Solution& solution,
                         RunPlan plan, const std::string& rerun, bool verbose = false);

// The same for a run that is over.
void show_run(Console& console, const RunResult& run, bool verbose);

// Verifies a package and prints as it goes.
Verification verify_and_show(Console& console, OpenProblem& open, const VerifyScope& scope = {});

}  // namespace judge
