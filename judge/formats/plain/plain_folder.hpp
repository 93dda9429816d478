#pragma once

#include <string>
#include <vector>

#include "model/problem.hpp"

namespace judge {

// Finds the inputs among the files, gives each its answer, and names every file that is left over
// and could be a case. New cases are to go beside them.
void pair_plain_files(Problem& problem, const std::vector<std::string>& files);

}  // namespace judge
