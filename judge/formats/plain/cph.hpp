#pragma once

#include "model/problem.hpp"

namespace judge {

// Adds the cases and limits that the editor extension cph keeps for a source, in .cph/ beside it.
// The cases become derived files below `cache`.
void add_cph_cases(Problem& problem, const fs::path& source, const fs::path& cache);

}  // namespace judge
