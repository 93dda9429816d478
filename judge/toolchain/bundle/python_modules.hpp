#pragma once

#include <string>
#include <vector>

#include "base/file_text.hpp"
#include "base/text.hpp"

namespace judge {

struct PythonBundle {
  std::string text;
  Words other_imports;  // The top names of the modules that are in none of the folders.
};

// The source, with the modules that it imports from these folders inside it. They stay modules, so
// their names cannot clash.
PythonBundle bundle_python(const fs::path& source, const std::vector<fs::path>& folders);

}  // namespace judge
