#include "toolchain/sources.hpp"

#include <algorithm>
#include <map>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "platform/machine.hpp"
#include "toolchain/flag_files.hpp"
#include "toolchain/includes.hpp"

namespace judge {
namespace {

// The one with the most files, and of those the first in the table.
const Language* main_language(const std::vector<fs::path>& files, const Languages& languages) {
  std::map<const Language*, int> votes;
  for (const fs::path& file : files) {
    if (const Language* language = languages.of_file(file)) ++votes[language];
  }
  const auto winner =
      std::ranges::max_element(votes, {}, [](const auto& vote) { return vote.second; });
  return winner == votes.end() ? nullptr : winner->first;
}

fs::path entry_among(const std::vector<fs::path>& files) {
  for (const char* name : {"__main__", "main"}) {
    for (const fs::path& file : files) {
      if (lowercase(file.stem().string()) == name) return file;
    }
  }
  return files.front();
}

}  // namespace

std::string Sources::fingerprint() const {
  Words parts;
  for (const fs::path& file : all) {
    parts.insert(parts.end(), {file.lexically_relative(root), content_stamp(file)});
  }
  return hash_of_parts(parts);
}

Sources find_sources(const fs::path& program, const Languages& languages, const Words& flags) {
  const fs::path root = full_path(program);
  if (!fs::exists(root)) throw Error("there is no file " + shown_path(root));
  Sources sources{.root = root, .entry = root};
  std::ranges::copy(files_of(root), std::back_inserter(sources.all));
  if (fs::is_regular_file(root / "build") || fs::is_regular_file(root / "run")) {
    sources.kind = Sources::Kind::scripts;
    return sources;
  }
  sources.language = main_language(sources.all, languages);
  if (sources.language == nullptr) {
    if (!is_executable(root)) {
      throw Unavailable(shown_path(root) + " is in no known language, and is not executable");
    }
    sources.kind = Sources::Kind::executable;
    return sources;
  }
  for (const fs::path& file : sources.all) {
    if (languages.of_file(file) == sources.language) sources.compiled.push_back(file);
  }
  sources.entry = entry_among(sources.compiled);
  if (!sources.language->has_includes()) return sources;

  Words all_flags = sources.language->compile;
  all_flags.insert(all_flags.end(), flags.begin(), flags.end());
  const IncludePaths paths(with_response_files(all_flags));
  for (const fs::path& file : sources.compiled) {
    for (const fs::path& header : paths.headers_of(file)) {
      if (std::ranges::count(sources.all, header) == 0) sources.all.push_back(header);
    }
  }
  return sources;
}

}  // namespace judge
