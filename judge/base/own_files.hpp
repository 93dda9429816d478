#pragma once

#include <functional>

#include "base/file_text.hpp"
#include "base/text.hpp"

namespace judge {

// A virtual environment or a build folder. It is known by the mark that its tool leaves in it,
// because the user chooses its name.
bool is_made_by_tool(const fs::path& folder);

// The files below a folder, by their paths from it and in order, without the subfolders to skip.
inline Words own_files_of(const fs::path& folder,
                          const std::function<bool(const fs::path&)>& skips = is_made_by_tool) {
  return files_of(folder, Naming::relative, skips);
}

}  // namespace judge
