#pragma once

#include <string>
#include <vector>

#include "workspace/open_problem.hpp"

namespace judge {

// These are the same on every machine that has the same files, wherever they lie.

// Of a file, or of a folder's files and their names.
std::string content_hash(const fs::path& path);

// Of a solution's files, with the headers and modules that it imports.
std::string solution_hash(const Toolchain& toolchain, const fs::path& solution,
                          const BuildOptions& options);

// Of the cases, and of the programs and settings that rule on them.
std::string cases_hash(const Problem& problem, const std::vector<CaseRef>& cases);

}  // namespace judge
