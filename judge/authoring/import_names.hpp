#pragma once

#include <string>

#include "model/imported_problem.hpp"

namespace judge {

// Names are of lower-case letters and digits.

// Its letter in its contest, such as b or c2; empty if it has none.
std::string contest_label(const ImportedProblem& problem);

// Such as cf1234b, abc300c or twosum.
std::string short_name(const ImportedProblem& problem);

// The name that release 1 gave, which scripts may still use.
std::string former_name(const ImportedProblem& problem);

}  // namespace judge
