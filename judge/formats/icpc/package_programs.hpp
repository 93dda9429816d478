#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/problem.hpp"

namespace judge {

// Each is a file or a folder.
std::vector<ProgramSpec> programs_in(const fs::path& folder);
std::optional<ProgramSpec> program_named(const fs::path& folder, const std::string& name);

// Finds the generator and the reference, which a plain folder may have too.
void find_stress_programs(Problem& problem);

// Whatever is meant as one, in any language.
std::vector<fs::path> submissions_in(const fs::path& folder);

}  // namespace judge
