#pragma once

#include "model/problem.hpp"

namespace judge {

// In any format.
bool is_package(const fs::path& folder);

// Reads a package, or else a plain folder of cases, or else the one package below the folder. Its
// workspace is to be below `cache`. The solution, if it lies among the cases, needs no note.
Problem load_problem(const fs::path& folder, const fs::path& cache = {},
                     const fs::path& solution = {});

// The package whose submission it is, or else the kit's problem of its name, or else the cases
// near it.
Problem load_problem_of(const fs::path& solution, const fs::path& cache);

}  // namespace judge
