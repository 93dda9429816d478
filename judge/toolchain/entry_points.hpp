#pragma once

#include <vector>

#include "base/file_text.hpp"
#include "languages/language.hpp"

namespace judge {

// Those of a folder's files that could each be the start of a program: a file with a main function,
// or a script that no other one imports.
std::vector<fs::path> find_entry_points(const std::vector<fs::path>& files,
                                        const Languages& languages);

}  // namespace judge
