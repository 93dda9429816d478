#include "formats/export/exported.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "base/hash.hpp"

namespace judge {

void Exported::add(const std::string& name, const PackedFile& file) {
  const auto [entry, is_new] = files.try_emplace(exported_name(name), file);
  if (!is_new && (entry->second.text != file.text || entry->second.source != file.source)) {
    throw Error("cannot export two different files as " + entry->first);
  }
}

void Exported::add_copy(const fs::path& source, const std::string& name) {
  for (const fs::path file : files_of(source)) {
    const bool is_executable =
        (fs::status(file).permissions() & fs::perms::owner_exec) != fs::perms::none;
    add(name + file.native().substr(source.native().size()), {"", file, is_executable});
  }
}

std::string exported_name(const std::string& path) {
  constexpr std::size_t longest = 240;  // Leaves room for the hash and a case's extension.
  const auto is_forbidden = [](char c) { return !is_word_character(c) && c != '.' && c != '-'; };
  fs::path result;
  for (const fs::path& part : fs::path(path)) {
    std::string name = part.native().substr(0, longest);
    std::ranges::replace_if(name, is_forbidden, '_');
    if (!name.empty() && !is_word_character(name[0])) name[0] = '_';
    if (name != part.native()) {
      name.insert(std::min(name.rfind('.'), name.size()),
                  '_' + hash_of(part.native()).substr(0, 6));
    }
    result /= name;
  }
  return result;
}

}  // namespace judge
