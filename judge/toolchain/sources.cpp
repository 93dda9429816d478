#include "toolchain/sources.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "base/hash.hpp"
#include "base/own_files.hpp"
#include "base/text.hpp"
#include "platform/files.hpp"
#include "platform/machine.hpp"
#include "toolchain/directives.hpp"
#include "toolchain/entry_points.hpp"
#include "toolchain/flag_files.hpp"
#include "toolchain/includes.hpp"

namespace judge {
namespace {

std::vector<fs::path> files_of_program(const fs::path& root) {
  if (!fs::is_directory(root)) return {root};
  std::vector<fs::path> files;
  for (const std::string& name : own_files_of(root)) files.push_back(root / name);
  return files;
}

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

// A .py file is for Python 2 or PyPy if its first line says so.
void honour_first_line(Sources& sources, const Languages& languages) {
  const std::string start = read_start(sources.entry, 200);
  const std::string line = start.substr(0, start.find('\n'));
  if (sources.language->key != "python" || !line.starts_with("#!")) return;
  if (contains_any(line, {"python2", "pypy2"})) {
    sources.language = languages.of_code("python2");
    if (sources.language != nullptr) return;
    throw Unavailable(shown_path(sources.root) +
                      " is Python 2 by its first line, and no language in the settings has .py2");
  }
  if (const Language* pypy = languages.of_code("pypy");
      contains(line, "pypy") && !pypy->missing_tool()) {
    sources.language = pypy;
  }
}

// Where a package names the language or the entry point.
void honour_spec(Sources& sources, const ProgramSpec& spec, const Languages& languages) {
  if (!spec.language.empty()) {
    const Language* named = languages.of_code(spec.language);
    // PyPy only makes the same program faster.
    if (named != nullptr && named->key == "pypy" && named->missing_tool()) {
      named = languages.of_code("python3");
    }
    if (named == nullptr) {
      throw Unavailable(shown_path(sources.root) + " is in " + spec.language +
                        ", which is no known language");
    }
    std::vector<fs::path> own = sources.all;
    std::erase_if(own, [&](const fs::path& file) {
      return languages.of_file(file) == nullptr || languages.of_file(file)->code() != named->code();
    });
    if (!own.empty() && own != sources.compiled) sources.entry = own[0];
    sources.compiled = own.empty() ? std::vector{sources.entry} : own;
    sources.language = named;
  }
  if (spec.entry.empty()) return;
  sources.other_entries.clear();
  if (fs::is_regular_file(sources.root / spec.entry)) {
    sources.entry = sources.root / spec.entry;
  } else if (is_one_of(sources.language->key, {"java", "kotlin"})) {
    sources.main_class = spec.entry;
  } else if (sources.root.filename() != spec.entry) {
    throw Error(shown_path(sources.root) + " has no entry point " + spec.entry);
  }
}

// A source that another one always includes would be defined twice.
void leave_out_included(Sources& sources, const IncludePaths& paths) {
  if (sources.compiled.size() < 2) return;
  std::set<fs::path> included;
  for (const fs::path& file : sources.compiled) {
    int conditions = 0;
    for (const Directive& directive : find_directives(read_text(file))) {
      if (directive.name.starts_with("if")) ++conditions;
      if (directive.name == "endif") --conditions;
      if (directive.name != "include" || conditions > 0) continue;
      if (const auto part = paths.resolve(directive.argument, file)) {
        included.insert(fs::canonical(*part));
      }
    }
  }
  std::erase_if(sources.compiled, [&](const fs::path& file) {
    return file != sources.entry && included.contains(fs::canonical(file));
  });
}

// Go compiles one folder, and finds the others through go.mod.
void keep_main_package(Sources& sources) {
  const fs::path folder = sources.entry.parent_path();
  if (sources.compiled.size() > 1 || fs::exists(folder / "go.mod")) {
    sources.compiler_folder = folder;
  }
  std::erase_if(sources.compiled,
                [&](const fs::path& file) { return file.parent_path() != folder; });
}

// A script's own first line may name any shell.
bool starts_itself(const fs::path& file, const Languages& languages) {
  const Language* language = languages.of_file(file);
  return language != nullptr && language->key == "bash" && is_executable(file) &&
         read_start(file, 2) == "#!";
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

Sources find_sources(const ProgramSpec& program, const Languages& languages) {
  const fs::path root = full_path(program.source);
  if (!fs::exists(root)) throw Error("there is no file " + shown_path(root));
  Sources sources{.root = root, .entry = root};
  sources.all = files_of_program(root);
  if (fs::is_regular_file(root / "build") || fs::is_regular_file(root / "run")) {
    sources.kind = Sources::Kind::scripts;
    return sources;
  }
  const bool has_language = main_language(sources.all, languages) != nullptr;
  if ((!has_language && (program.language.empty() || sources.all.empty())) ||
      starts_itself(root, languages)) {
    require_program(root);
    sources.kind = Sources::Kind::executable;
    return sources;
  }
  sources.entry = sources.all.at(0);
  if (has_language) {
    choose_entry(sources, languages);
    for (const fs::path& file : sources.all) {
      if (languages.of_file(file) == sources.language) sources.compiled.push_back(file);
    }
    if (program.language.empty()) honour_first_line(sources, languages);
  }
  honour_spec(sources, program, languages);
  if (sources.language->key == "go") keep_main_package(sources);
  if (!sources.language->has_includes()) return sources;

  Words all_flags = sources.language->compile;
  all_flags.insert(all_flags.end(), program.flags.begin(), program.flags.end());
  const IncludePaths paths(with_response_files(all_flags));
  for (const fs::path& file : sources.compiled) {
    for (const fs::path& header : paths.headers_of(file)) {
      if (std::ranges::count(sources.all, header) == 0) sources.all.push_back(header);
    }
  }
  leave_out_included(sources, paths);
  return sources;
}

}  // namespace judge
