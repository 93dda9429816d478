#pragma once

#include <vector>

#include "toolchain/sources.hpp"

namespace judge {

// The headers and modules outside a program's file or folder that it includes or imports.
std::vector<fs::path> imported_files(const Sources& sources,
                                     const std::vector<fs::path>& module_folders);

// Whether it is a header, or in the program's language.
bool is_source_for(const Sources& sources, const fs::path& file);

}  // namespace judge
