#pragma once

#include "model/problem.hpp"

namespace judge {

bool is_icpc_package(const fs::path& folder);

// Reads the ICPC package at `problem.folder`: legacy, 2023-07 or 2025-09.
void read_icpc_package(Problem& problem);

}  // namespace judge
