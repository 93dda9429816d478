#pragma once

#include "model/problem.hpp"

namespace judge {

bool is_polygon_package(const fs::path& folder);

// Reads the package at `problem.folder`, whether or not its generated tests are stored.
void read_polygon_package(Problem& problem);

}  // namespace judge
