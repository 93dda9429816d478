#pragma once

#include "problem/problem.hpp"

namespace judge {

// Reads data/sample and data/secret, giving each case the settings of the groups above it.
void read_package_cases(Problem& problem, const Words& problem_flags);

}  // namespace judge
