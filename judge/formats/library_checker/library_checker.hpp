#pragma once

#include "model/problem.hpp"

namespace judge {

bool is_library_checker_problem(const fs::path& folder);

// Reads the problem at `problem.folder`. Its cases and its params.h are made in the workspace.
void read_library_checker_problem(Problem& problem);

}  // namespace judge
