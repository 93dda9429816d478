#pragma once

#include <string>

#include "model/imported_problem.hpp"

namespace judge {

// Reads what the Competitive Companion extension sends. A malformed message is an Error.
ImportedProblem parse_companion_message(const std::string& body);

}  // namespace judge
