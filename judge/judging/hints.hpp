#pragma once

#include <string>

#include "judging/pass.hpp"

namespace judge {

// Each is the end of a failure's message, or empty.

// Names the option under which the output would be accepted.
std::string comparison_hint(const Pass& pass, const TestCase& test);

// For a solution that printed nothing and opens files.
std::string named_files_hint(const Pass& pass, const TestCase& test, const Program& solution);

}  // namespace judge
