#include "formats/export/exported.hpp"

#include <algorithm>

namespace judge {

void Exported::add_copy(const fs::path& source, const std::string& name) {
  for (const fs::path file : files_of(source)) {
    const bool is_executable =
        (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none;
    files[name + file.native().substr(source.native().size())] = {"", file, is_executable};
  }
}

std::string exported_name(std::string name) {
  std::ranges::replace_if(
      name,
      [](char c) {
        return !is_word_character(c) && !contains("./-+", {&c, 1});
      },
      '_');
  return replace_all(name, "/-", "/_");
}

}  // namespace judge
