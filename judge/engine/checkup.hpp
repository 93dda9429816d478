#pragma once

#include <string>
#include <vector>

#include "engine/workshop.hpp"

namespace judge {

struct Finding {
  enum class State { works, absent, broken };

  std::string subject;
  State state;
  std::string detail;
};

// Each language compiles and runs its empty program.
std::vector<Finding> check_languages(Workshop& workshop);

// Each limit is tried on a program that passes it.
std::vector<Finding> check_limits(Workshop& workshop);

}  // namespace judge
