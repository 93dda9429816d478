#pragma once

#include <string>

#include "workspace/new_cases/case_store.hpp"

namespace judge {

// The commands with which the user can go on from a find, each without its last words.
struct FollowUp {
  std::string test;   // Judges the solution on the problem.
  std::string add;    // Adds a case to the problem.
  std::string shape;  // Prints the shape of its inputs.
};

}  // namespace judge
