#pragma once

#include <optional>
#include <string>

#include "judging/context.hpp"
#include "workspace/new_cases/case_store.hpp"

namespace judge {

struct NewCase {
  std::string name;   // The next free number if empty.
  std::string group;  // Such as a subtask; may be empty.
  bool is_sample = false;
  bool skip_validation = false;
  std::string input;
  std::optional<std::string> answer;
};

// Validates the input, fills in the reference's answer if there is none, and saves the case.
SavedCase add_case(Context& context, const Problem& problem, NewCase& added);

}  // namespace judge
