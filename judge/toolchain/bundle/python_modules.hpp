#pragma once

#include <string>
#include <vector>

#include "base/file_text.hpp"

namespace judge {

// The source, with the modules that it imports from these folders inside it. They stay modules, so
// their names cannot clash.
std::string bundle_python(const fs::path& source, const std::vector<fs::path>& folders);

}  // namespace judge
