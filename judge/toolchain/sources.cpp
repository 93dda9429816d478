#include "toolchain/sources.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "platform/machine.hpp"
#include "toolchain/entry_points.hpp"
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

bool is_usual_entry(const fs::path& file) {
  return is_one_of(lowercase(file.stem().native()), {"__main__", "main"});
}

void choose_entry(Sources& sources, const Languages& languages) {
  std::vector<fs::path> entries =
      sources.all.size() > 1 ? find_entry_points(sources.all, languages) : sources.all;
  if (entries.empty()) entries = sources.all;
  const Language* language = main_language(entries, languages);
  sources.entry = std::ranges::max(entries, {}, [&](const fs::path& file) {
    const bool is_usual = is_usual_entry(file) && languages.of_file(file) != nullptr;
    return std::tuple(is_usual, file.stem() == "__main__", languages.of_file(file) == language);
  });
  sources.language = languages.of_file(sources.entry);
  std::erase_if(entries, [&](const fs::path& file) {
    return file == sources.entry || languages.of_file(file) == nullptr;
  });
  // These can be no part of a program, so they are likely other people's work.
  std::ranges::copy_if(sources.all, std::back_inserter(entries), [&](const fs::path& file) {
    return languages.of_file(file) == nullptr &&
           is_one_of(file.extension().native(),
                     {".docx", ".doc", ".odt", ".zip", ".pas", ".cs", ".rb", ".kt", ".hs", ".php"});
  });
  sources.other_entries = entries;
}

// A .py file is Python 2 if its first line says so.
void honour_first_line(Sources& sources, const Languages& languages) {
  const std::string start = read_start(sources.entry, 200);
  const std::string line = start.substr(0, start.find('\n'));
  if (sources.language->key != "python" || !line.starts_with("#!") ||
      !contains_any(line, {"python2", "pypy2"})) {
    return;
  }
  sources.language = languages.of_file("a.py2");
  if (sources.language == nullptr) {
    throw Unavailable(shown_path(sources.root) +
                      " is Python 2 by its first line, and no language in the settings has .py2");
  }
}

// Archives and Windows drives give the execute bit to any file.
void require_program(const fs::path& file) {
  const std::string start = read_start(file, 4);
  if (!is_executable(file)) {
    throw Unavailable(shown_path(file) + " is in no known language, and is not executable");
  }
  if (!file.has_extension() || start == "\177ELF") return;
  if (!start.starts_with("#!")) {
    throw Unavailable(shown_path(file) + " is in no known language, and has no #! line");
  }
  const std::string line = read_start(file, 200);
  const Words words = split_words(line.substr(2, line.find_first_of("\n\"'") - 2));
  const bool through_env =
      words.size() > 1 && words[0].ends_with("/env") && !words[1].starts_with('-');
  if (!words.empty() && !find_program(words[through_env ? 1 : 0])) {
    throw Unavailable(shown_path(file) + " needs " + words[through_env ? 1 : 0] +
                      ", which is not installed");
  }
}

}  // namespace

std::string Sources::fingerprint() const {
  Words parts;
  for (const fs::path& file : all) {
    parts.insert(parts.end(), {file.lexically_relative(root), content_stamp(file)});
  }
  return hash_of_parts(parts);
}

bool Sources::has_usual_entry() const {
  const auto is_usual = [&](const fs::path& file) {
    return is_usual_entry(file) && file.stem() == entry.stem();
  };
  return entry.parent_path() == root && is_usual_entry(entry) &&
         std::ranges::none_of(other_entries, is_usual);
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
  if (main_language(sources.all, languages) == nullptr) {
    require_program(root);
    sources.kind = Sources::Kind::executable;
    return sources;
  }
  choose_entry(sources, languages);
  for (const fs::path& file : sources.all) {
    if (languages.of_file(file) == sources.language) sources.compiled.push_back(file);
  }
  honour_first_line(sources, languages);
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
