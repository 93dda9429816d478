#pragma once

#include "base/file_text.hpp"
#include "model/problem.hpp"

namespace judge {

// Makes the folder ready to take the solution's outputs. It is an error if those could replace a
// file of the user's, or be taken for cases.
void claim_output_folder(const fs::path& folder, const Problem& problem);

}  // namespace judge
