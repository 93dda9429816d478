#pragma once

#include <string>

#include "workspace/open_problem.hpp"

namespace judge {

// A file, or else the problem's case of that name. Without a name it has no input.
TestCase case_to_run(const Problem& problem, const std::string& name);

struct SingleRun {
  Ruling ruling;  // RAN unless it failed.
  Usage usage;
  std::string source_line{};  // Where it crashed.
  std::string output{};       // Of a solution that writes a named file.
};

// Runs the solution on the judge's own streams, and compares nothing.
SingleRun run_once(OpenProblem& open, const Program& solution, const TestCase& test);

// The same for the problem's interactor, so that the user can play the solution.
SingleRun run_interactor(OpenProblem& open, const TestCase& test);

}  // namespace judge
