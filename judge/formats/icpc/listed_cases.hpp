#pragma once

#include "model/problem.hpp"

namespace judge {

// Sets `missing_cases` if BAPCtools' generators/generators.yaml lists cases that are not stored.
void check_listed_cases(Problem& problem);

}  // namespace judge
