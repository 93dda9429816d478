#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/overrides.hpp"
#include "engine/workshop.hpp"
#include "problem/kit.hpp"
#include "problem/load.hpp"

namespace judge {

// A solution, and where its cases are.
struct Target {
  std::string typed;  // What names it on a command line.
  fs::path solution;
  std::optional<fs::path> folder;  // Without one, the solution's place and name decide.

  Problem load() const { return folder ? load_problem(*folder) : load_problem_of(solution); }
};

// The kit around the current folder, or an error that says what a kit is.
Kit require_kit();

// A problem of the kit by its name, or any folder.
fs::path find_problem_folder(const std::string& name_or_folder);

// The folders of those named, or of all the kit's problems if none is.
std::vector<fs::path> find_problem_folders(const Words& names);

// A problem's name stands for its solutions, and no name for the whole kit. `cases` may be empty.
std::vector<Target> find_targets(Workshop& workshop, const Words& names, const std::string& cases);
Target find_target(Workshop& workshop, const std::string& name, const std::string& cases);

enum class Cases { generate, as_they_are };

// Reads the problem, with its stale cases generated first, and passes on its notes.
Problem open_problem(Workshop& workshop, const Target& target, const Overrides& overrides,
                     Cases cases = Cases::generate);

inline void require_cases(const Problem& problem) {
  if (problem.cases.empty()) throw Error(problem.no_cases_message);
}

}  // namespace judge
