#pragma once

#include <string>
#include <vector>

#include "problem/problem.hpp"

namespace judge {

// Finds the inputs among the files, gives each its answer, and notes the answers left over.
void pair_plain_files(Problem& problem, const std::vector<std::string>& files);

// One note that names the first few of the files.
void note_files(Problem& problem, std::string_view what, std::vector<std::string> files);

}  // namespace judge
