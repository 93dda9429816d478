#pragma once

#include "model/problem.hpp"

namespace judge {

// Reads data/sample and data/secret, giving each case the settings of the groups above it.
void read_package_cases(Problem& problem, bool legacy, const Words& problem_flags);

}  // namespace judge
