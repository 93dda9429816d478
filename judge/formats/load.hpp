#pragma once

#include "model/problem.hpp"

namespace judge {

// Reads a package, or else a plain folder of cases.
Problem load_problem(const fs::path& folder);

// The first of: the package whose submission it is; the kit's problem of its name; test/ or tests/
// beside it; the files beside it that share its name, such as a.in and a2.in for a.cpp.
Problem load_problem_of(const fs::path& solution);

}  // namespace judge
