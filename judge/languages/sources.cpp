#include "languages/sources.hpp"

#include <algorithm>
#include <set>

#include "base/environment.hpp"
#include "base/file_text.hpp"
#include "base/hash.hpp"
#include "execution/faults.hpp"
#include "languages/flags.hpp"
#include "languages/languages.hpp"
#include "platform/files.hpp"
#include "platform/machine.hpp"

namespace judge {
namespace {

Paths files_of_program(const fs::path& root) {
  if (!fs::is_directory(root)) return {root};
  return mapped(own_files_of(root), [&](const std::string& name) { return root / name; });
}

Paths files_in(const Language* language, const Sources& sources, const Languages& languages) {
  return filtered(sources.all,
                  [&](const fs::path& file) { return languages.of_file(file) == language; });
}

// Higher for a better name, and 0 for one that does not say that the program starts there.
std::ptrdiff_t rank_as_entry(const fs::path& file, const Language& language) {
  const Words& names = language.entry_names;
  return names.end() - std::ranges::find(names, lowercase(file.stem().native()));
}

// The files in this language that can start a program, and that no other one imports.
Paths entry_points(const Language& language, Sources sources, const Languages& languages,
                   const Tools& tools) {
  sources.language = &language;
  Paths entries = sources.compiled = files_in(&language, sources, languages);
  std::erase_if(entries, [&](const fs::path& file) { return !language.can_start(file); });
  if (entries.size() < 2) return entries;
  if (const Imports imports = language.imports(sources, tools); imports.are_certain) {
    for (const fs::path& file : imports.files) std::erase(entries, file);
  }
  return entries;
}

// Of several entry points, the best named is taken, or else one in the commonest language.
void choose_entry(Sources& sources, const Paths& known, const Languages& languages,
                  const Tools& tools) {
  Paths entries;
  if (known.size() > 1) {
    for (const auto& language : languages.all()) {
      append(entries, entry_points(*language, sources, languages, tools));
    }
  }
  if (entries.empty()) entries = known;
  const auto language_of = [&](const fs::path& file) { return languages.of_file(file); };
  sources.entry = std::ranges::max(entries, {}, [&](const fs::path& file) {
    return std::pair(rank_as_entry(file, *language_of(file)),
                     std::ranges::count(entries, language_of(file), language_of));
  });
  sources.language = language_of(sources.entry);
  sources.compiled = files_in(sources.language, sources, languages);
  std::erase(entries, sources.entry);
  sources.other_entries = entries;
}

void take_named_language(Sources& sources, const std::string& code, const Languages& languages) {
  const Language* named = languages.of_code(code);
  if (named == nullptr) {
    throw Unavailable("{} is in {}, which is no known language", shown_path(sources.root), code);
  }
  const Paths own = filtered(sources.all, [&](const fs::path& file) {
    return languages.of_file(file) != nullptr && languages.of_file(file)->code() == named->code();
  });
  if (!own.empty() && own != sources.compiled) sources.entry = own[0];
  sources.compiled = own.empty() ? Paths{sources.entry} : own;
  sources.language = named;
}

void take_named_entry(Sources& sources, const std::string& entry) {
  sources.other_entries.clear();
  if (fs::is_regular_file(sources.root / entry)) {
    sources.entry = sources.root / entry;
  } else if (sources.root.filename() != entry) {
    if (!sources.language->has_classes) {
      throw Error("{} has no entry point {}", shown_path(sources.root), entry);
    }
    sources.named_entry = entry;
  }
}

// Archives and Windows drives give the execute bit to any file.
void require_program(const fs::path& file) {
  const std::string start = read_start(file, 4);
  if (!is_executable(file)) {
    throw Unavailable("{} is in no known language, and is not executable", shown_path(file));
  }
  if (!file.has_extension() || start == "\177ELF") return;
  if (!start.starts_with("#!")) {
    throw Unavailable("{} is in no known language, and has no #! line", shown_path(file));
  }
  if (const std::string name = interpreter_of(file); !name.empty() && !find_program(name)) {
    throw Unavailable("{} needs {}, which is not installed", shown_path(file), name);
  }
}

}  // namespace

std::string Sources::fingerprint() const {
  Words parts;
  for (const fs::path& file : all) {
    append(parts, {file.lexically_relative(root), content_stamp(file)});
  }
  return hash_of_parts(parts);
}

bool Sources::has_usual_entry() const {
  const auto is_namesake = [&](const fs::path& file) { return file.stem() == entry.stem(); };
  return entry.parent_path() == root && rank_as_entry(entry, *language) > 0 &&
         std::ranges::none_of(other_entries, is_namesake);
}

Words Sources::unbuilt() const {
  Words names;
  for (const fs::path& file : all) {
    if (language != nullptr && file != entry && lies_in(file, root) && !language->is_source(file) &&
        !contains(other_entries, file) && !contains(compiled, file)) {
      names.push_back(file.lexically_relative(root));
    }
  }
  return names;
}

Paths Sources::library_folders() const {
  Paths folders = IncludePaths(flags).for_both;
  for (const std::string& name : language->library_variables) {
    append(folders, mapped(path_list_variable(name.c_str()), full_path));
  }
  return folders;
}

Paths Sources::within_reach() const {
  // A solution may lie in the home folder, and walking all of that would take seconds.
  constexpr std::size_t most_entries = 10'000;
  Paths level = library_folders();
  level.insert(level.begin(), home);
  Paths found;
  std::set<fs::path> entered;
  std::error_code unreadable;
  for (std::size_t seen = 0; !level.empty() && seen < most_entries;) {
    Paths below;
    for (const fs::path& folder : level) {
      if (!entered.insert(fs::canonical(folder, unreadable)).second) continue;
      for (const fs::directory_entry& item : fs::directory_iterator(folder, unreadable)) {
        ++seen;
        if (is_hidden(item)) continue;
        if (!item.is_directory(unreadable)) {
          if (language->is_source(item)) found.push_back(item);
        } else if (!is_made_by_tool(item)) {
          below.push_back(item);
        }
      }
    }
    std::ranges::sort(level = below);
  }
  std::ranges::sort(found, {}, [](const fs::path& file) {
    return std::pair(std::ranges::count(file.native(), '/'), std::string_view(file.native()));
  });
  return found;
}

void Sources::refuse_unknown_types(
    const std::function<bool(const std::string&)>& is_unknown) const {
  for (const std::string& name : call.value().signature) {
    if (to_lower(name[0]) == name[0] || !is_unknown(name)) continue;
    throw Unavailable("{}: cannot call {}: the judge cannot build the type {}", shown_path(entry),
                      call.value().label(), name);
  }
}

void Sources::refuse_call_without(std::string_view setting) const {
  throw Unavailable("{}: cannot call {}: the settings of {} have no {}", shown_path(entry),
                    call.value().label(), language->name, setting);
}

Sources find_sources(const ProgramSpec& program, const Languages& languages, const Tools& tools) {
  const fs::path root = full_path(program.source);
  if (!fs::exists(root)) throw Error("there is no file {}", shown_path(root));
  Sources sources{.root = root,
                  .home = fs::is_directory(root) ? root : root.parent_path(),
                  .flags = program.flags,
                  .entry = root,
                  .all = files_of_program(root),
                  .call = program.driver.call};
  if (fs::is_regular_file(root / "build") || fs::is_regular_file(root / "run")) {
    sources.kind = Sources::Kind::scripts;
    return sources;
  }
  const Paths known = filtered(
      sources.all, [&](const fs::path& file) { return languages.of_file(file) != nullptr; });
  if (!known.empty()) choose_entry(sources, known, languages, tools);
  if (!program.language.empty() && !sources.all.empty()) {
    if (known.empty()) sources.entry = sources.all[0];
    take_named_language(sources, program.language, languages);
  }
  if (sources.language != nullptr) {
    if (!program.entry.empty()) take_named_entry(sources, program.entry);
    sources.has_named_language = !program.language.empty();
    sources.language->complete(sources, languages);
  }
  if (sources.language == nullptr) {
    require_program(root);
    sources.kind = Sources::Kind::executable;
  }
  return sources;
}

std::optional<fs::path> folder_with(const std::string& name, fs::path start) {
  std::error_code unreadable;
  for (; start.has_relative_path(); start = start.parent_path()) {
    if (fs::is_regular_file(start / name, unreadable)) return start;
  }
  return std::nullopt;
}

}  // namespace judge
