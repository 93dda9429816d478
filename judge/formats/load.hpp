#pragma once

#include "model/problem.hpp"

namespace judge {

// Reads a package, or else a plain folder of cases.
Problem load_problem(const fs::path& folder);

// The package whose submission it is, or else the kit's problem of its name, or else the cases
// near it.
Problem load_problem_of(const fs::path& solution);

}  // namespace judge
