#pragma once

#include <optional>
#include <string>

#include "engine/case_store.hpp"
#include "engine/workshop.hpp"

namespace judge {

struct NewCase {
  std::string name;  // The next free number if empty.
  bool is_sample = false;
  bool skip_validation = false;
  std::string input;
  std::optional<std::string> answer;
};

// Validates the input, fills in the reference's answer if there is none, and saves the case.
SavedCase add_case(Workshop& workshop, const Problem& problem, NewCase& added);

}  // namespace judge
