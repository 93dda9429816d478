#pragma once

#include <vector>

#include "base/file_text.hpp"
#include "toolchain/sources.hpp"

namespace judge {

// The files around a program that it could import, include or open, going by the names in its text.
// If its compiler does not report what it read, all files of its language beside it count too.
// `more_folders` are searched as well.
std::vector<fs::path> find_neighbours(const Sources& sources,
                                      const std::vector<fs::path>& more_folders = {});

}  // namespace judge
