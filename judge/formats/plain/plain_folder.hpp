#pragma once

#include "base/text.hpp"
#include "model/problem.hpp"

namespace judge {

// Finds the inputs among the files, gives each its answer, and names every file that is left over
// and could change a verdict. New cases are to go beside them. It returns the programs among the
// files, of which only the caller can tell whether they are used.
Words pair_plain_files(Problem& problem, const Words& files);

// Those of the folder's files that would be inputs.
Words inputs_among(const fs::path& folder, const Words& files);

}  // namespace judge
