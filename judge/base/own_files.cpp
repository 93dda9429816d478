#include "base/own_files.hpp"

#include <algorithm>

namespace judge {

bool is_made_by_tool(const fs::path& folder) {
  std::error_code unreadable;
  const auto has = [&](const char* name) { return fs::exists(folder / name, unreadable); };
  // `python -m venv .` makes its folders beside the sources, and so does `cmake .`.
  const std::string name = lowercase(folder.filename().native());
  if (is_one_of(name, {"bin", "scripts", "lib", "lib64", "share"}) && has("../pyvenv.cfg")) {
    return true;
  }
  return is_one_of(name, {"cmakefiles", "node_modules"}) ||
         (has("CMakeCache.txt") && !has("CMakeLists.txt")) || has("pyvenv.cfg") ||
         has("conda-meta") || has("CACHEDIR.TAG") || has("maven-status");
}

Words own_files_of(const fs::path& folder, const std::function<bool(const fs::path&)>& skips) {
  Words files;
  std::string skipped;
  walk_folder(folder, Hidden::skipped,
              [&](const fs::directory_entry& entry, const std::string& name) {
                if (!skipped.empty() && name.starts_with(skipped)) return;
                if (!entry.is_directory()) {
                  files.push_back(name);
                } else if (skips(folder / name)) {
                  skipped = name + '/';
                }
              });
  std::ranges::sort(files);
  return files;
}

}  // namespace judge
