#include "toolchain/imported_files.hpp"

#include <algorithm>
#include <set>

#include "toolchain/neighbours.hpp"

namespace judge {
namespace {

// Java and its kin need no statement to use a class of the same folder.
void add_imported_names(const fs::path& file, std::set<std::string>& names) {
  const std::string text = read_start(file, max_text_bytes);
  const bool needs_no_import = file.extension() == ".java";
  for (const std::string_view line : split_lines(text)) {
    if (!needs_no_import && !contains_any(line, {"import", "from ", "mod ", "#[path", "include",
                                                 "require", "source "})) {
      continue;
    }
    for (const std::string_view name : identifiers_in(line)) names.emplace(name);
  }
}

std::string module_name(const fs::path& file) {
  const bool stands_for_folder = is_one_of(file.stem().native(), {"__init__", "mod", "index"});
  const std::string name = stands_for_folder ? file.parent_path().filename() : file.stem();
  return {name.begin(), std::ranges::find_if_not(name, is_word_character)};
}

}  // namespace

std::vector<fs::path> imported_files(const Sources& sources,
                                     const std::vector<fs::path>& module_folders) {
  std::vector<fs::path> files = sources.all;
  if (sources.language != nullptr && !sources.language->has_includes()) {
    const std::vector<fs::path> nearby = find_neighbours(sources, module_folders);
    std::set<std::string> names;
    for (std::size_t next = 0; next < files.size(); ++next) {
      add_imported_names(files[next], names);
      for (const fs::path& file : nearby) {
        if (is_source_for(sources, file) && names.contains(module_name(file)) &&
            std::ranges::count(files, file) == 0) {
          files.push_back(file);
        }
      }
    }
  }
  std::erase_if(files, [&](const fs::path& file) { return lies_in(file, sources.root); });
  return files;
}

bool is_source_for(const Sources& sources, const fs::path& file) {
  if (sources.language == nullptr) return false;
  const std::string extension = file.extension();
  return std::ranges::count(sources.language->extensions, extension) > 0 ||
         (sources.language->has_includes() &&
          is_one_of(extension, {".h", ".hh", ".hpp", ".hxx", ".inc", ".ipp", ".tcc"}));
}

}  // namespace judge
