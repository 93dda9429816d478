#pragma once

#include "model/problem.hpp"

namespace judge {

// In any format.
bool is_package(const fs::path& folder);

// Reads a package, or else a plain folder of cases. Its workspace is to be below `cache`.
Problem load_problem(const fs::path& folder, const fs::path& cache = {});

// The package whose submission it is, or else the kit's problem of its name, or else the cases
// near it.
Problem load_problem_of(const fs::path& solution, const fs::path& cache);

}  // namespace judge
