#pragma once

#include <vector>

#include "core/verification.hpp"
#include "engine/workshop.hpp"

namespace judge {

// Each language compiles and runs its empty program.
std::vector<Finding> check_languages(Workshop& workshop);

// Each limit is tried on a program that passes it.
std::vector<Finding> check_limits(Workshop& workshop);

std::vector<Finding> check_tools();

}  // namespace judge
