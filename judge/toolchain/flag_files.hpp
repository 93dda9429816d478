#pragma once

#include <vector>

#include "base/file_text.hpp"
#include "base/text.hpp"

namespace judge {

// The words, with those of each @FILE after it.
Words with_response_files(const Words& words);

// The sources, objects, libraries and scripts that a compiler's arguments name, or could name.
std::vector<fs::path> files_named_by(const Words& arguments);

}  // namespace judge
