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

constexpr const char* possible_counterexample_text =
    "This is only a possible counterexample, because the shape of the inputs is a guess.\n";

// Says why a find is not among the cases, and gives the command that puts it there.
std::string kept_apart_text(const Problem& problem, const SavedCase& saved, bool is_guess,
                            const FollowUp& follow_up);

}  // namespace judge
