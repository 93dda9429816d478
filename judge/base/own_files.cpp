#include "base/own_files.hpp"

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

}  // namespace judge
