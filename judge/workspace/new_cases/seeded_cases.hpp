#pragma once

#include <string>

#include "judging/context.hpp"
#include "model/problem.hpp"

namespace judge {

// Puts the generator's inputs for a range of seeds, such as 0-99, in place of the problem's cases.
void use_seeded_cases(Context& context, Problem& problem, const std::string& range);

}  // namespace judge
