#include "classroom/unused_files.hpp"

#include <algorithm>

#include "formats/plain/case_file.hpp"
#include "toolchain/includes.hpp"

namespace judge {
namespace {

// Headers, data, documents, and what tools write.
bool is_no_work(const fs::path& file) {
  const std::string extension = lowercase(file.extension().native());
  if (is_one_of(extension, {".h", ".hh", ".hpp", ".cmake", ".mod", ".sum", ".lock", ".iml"})) {
    return true;
  }
  if (is_source_name(file) || is_source_name(file.stem())) return false;
  return is_one_of(extension,
                   {".txt", ".in", ".out", ".ans", ".csv", ".dat", ".doc", ".docx", ".odt"}) ||
         is_known_not_a_case(file);
}

}  // namespace

Words unused_files(const Sources& sources, const Languages& languages) {
  std::vector<fs::path> accounted = sources.other_entries;
  for (const fs::path& file : sources.compiled) {
    if (!sources.language->has_includes()) break;
    std::ranges::copy(IncludePaths(Words()).headers_of(file), std::back_inserter(accounted));
  }
  Words unused;
  for (const fs::path& file : sources.all) {
    if (languages.of_file(file) != languages.of_file(sources.entry) && !is_no_work(file) &&
        std::ranges::count(accounted, file) == 0) {
      unused.push_back(file.lexically_relative(sources.root));
    }
  }
  return unused;
}

}  // namespace judge
