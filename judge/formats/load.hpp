#pragma once

#include "model/problem.hpp"

namespace judge {

// Whether it is a package in any format.
bool is_package(const fs::path& folder);

// Reads a package, or else a plain folder of cases, or else the one package below the folder. Its
// workspace is to be below `cache`. The solution, if it lies among the cases, needs no note.
Problem load_problem(const fs::path& folder, const fs::path& cache = {},
                     const fs::path& solution = {});

// The package whose submission it is, or else the kit's problem of its name, or else the cases
// near it.
Problem load_problem_of(const fs::path& solution, const fs::path& cache);

// Each format has one function that recognises its folder, and one that reads the package at
// `problem.folder` into the problem. load.cpp has the table of them.

// The versions legacy, 2023-07 and 2025-09.
bool is_icpc_package(const fs::path& folder);
void read_icpc_package(Problem& problem);

// With or without its generated tests.
bool is_polygon_package(const fs::path& folder);
void read_polygon_package(Problem& problem);

// Its cases and its params.h are made in the workspace.
bool is_library_checker_problem(const fs::path& folder);
void read_library_checker_problem(Problem& problem);

}  // namespace judge
