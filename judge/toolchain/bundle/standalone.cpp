#include "toolchain/bundle/standalone.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/environment.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "execution/runner.hpp"
#include "toolchain/bundle/headers.hpp"
#include "toolchain/bundle/python_modules.hpp"
#include "toolchain/bundle/rust_modules.hpp"
#include "toolchain/bundle/strip.hpp"
#include "toolchain/java_names.hpp"
#include "toolchain/neighbours.hpp"

namespace judge {
namespace {

std::string acceptable_name(std::string name) {
  std::ranges::replace_if(
      name, [](char c) { return !is_word_character(c) && c != '.' && c != '-' && c != '+'; }, '_');
  return is_word_character(name[0]) ? name : '_' + name;
}

// The compiler knows only the bundle's lines, and the user wants their own.
std::string explain_errors(const Bundle& bundle, const std::string& errors, const fs::path& file) {
  for (const auto& [header, place] : bundle.leftovers) {
    if (!header.starts_with('"') && !header.starts_with('<')) {
      if (contains(errors, "#include " + header)) {
        return fmt::format("{}: a header named by the macro {} cannot be bundled\n", place, header);
      }
      continue;
    }
    const std::string name = header.substr(1, header.size() - 2);
    if (contains(errors, " " + name + ": No such file") ||
        contains(errors, "'" + name + "' file not found")) {
      return fmt::format("{}: cannot find the header {}; name its folder with -I\n", place, header);
    }
  }
  return replace_all(errors, file.parent_path().string() + '/', "bundled ");
}

// Where Python would look, and with sys.path in play, wherever the source could point it.
std::vector<fs::path> python_folders(const Sources& sources, const IncludePaths& paths) {
  std::vector<fs::path> folders = path_list_variable("PYTHONPATH");
  folders.insert(folders.begin(), sources.entry.parent_path());
  folders.insert(folders.end(), paths.for_both.begin(), paths.for_both.end());
  if (!contains(read_file(sources.entry), "sys.path")) return folders;
  for (const fs::path& file : find_neighbours(sources)) {
    if (file.extension() != ".py") continue;
    const bool is_in_package = fs::exists(file.parent_path() / "__init__.py");
    folders.push_back(is_in_package ? file.parent_path().parent_path() : file.parent_path());
  }
  return folders;
}

// A script's imports are looked for only when it runs, so building it alone shows nothing.
void refuse_local_imports(const Sources& sources) {
  const std::string text = read_text(sources.entry);
  const std::vector<std::string_view> lines = split_lines(text);
  for (const fs::path& file : find_neighbours(sources)) {
    if (file == sources.entry) continue;
    const std::string stem = file.stem();
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const std::string_view line = trim(lines[i]);
      const bool imports =
          !line.starts_with('#') && !line.starts_with("//") &&
          (line.starts_with(". ") ||
           contains_any(line, {"require", "import", "from ", "source ", "include", "load"}));
      if (!imports || !contains_any(line, {'/' + stem, file.filename().native(),
                                           "relative '" + stem, "relative \"" + stem})) {
        continue;
      }
      throw Error(
          fmt::format("{}:{}: it cannot stand alone, because it loads {}; only C, C++, Python and "
                      "Rust are bundled",
                      shown_path(sources.entry), i + 1, shown_path(file)));
    }
  }
}

// Without its site folders, the interpreter finds only the standard library.
void note_foreign_modules(Toolchain& toolchain, const Sources& sources, const Words& imports) {
  const std::optional<Program> empty =
      imports.empty() ? std::nullopt : toolchain.build_empty_program(*sources.language).program;
  if (!empty) return;
  Command command = empty->pattern;
  command.words = {
      command.words[0], "-IS", "-c",
      "import importlib.util as u, sys; print(*(n for n in sys.argv[1:] if not u.find_spec(n)))"};
  Runner runner;
  const Words foreign =
      split_words(run_for_output(runner, {command.with(imports), helper_limits}).output);
  if (foreign.empty()) return;
  toolchain.observer().note(
      fmt::format("{} needs the online judge to have {}; -I names a folder of modules to bundle",
                  shown_path(sources.entry), join(foreign, ", ")));
}

Bundle bundle_in_language(Toolchain& toolchain, const Sources& sources, const Words& flags) {
  const Language& language = *sources.language;
  const IncludePaths paths(Command{language.compile}.with(flags).words);
  if (language.has_includes()) return bundle_source(sources.entry, paths);
  if (language.code() == "python3") {
    PythonBundle bundle = bundle_python(sources.entry, python_folders(sources, paths));
    note_foreign_modules(toolchain, sources, bundle.other_imports);
    return {std::move(bundle.text)};
  }
  if (language.key == "rust") return {bundle_rust(sources.entry)};
  if (language.runs_from_source()) refuse_local_imports(sources);
  return {read_file(sources.entry)};
}

}  // namespace

Standalone make_standalone(Toolchain& toolchain, const fs::path& source,
                           const BuildOptions& options, bool strips) {
  const Sources sources = toolchain.sources_of(source, options.flags);
  const Language* language = sources.language;
  if (language == nullptr || fs::is_directory(source)) {
    throw Error(shown_path(source) + " is not a single source file");
  }

  if (!options.strangers.empty()) toolchain.require_visible(sources, options);
  Bundle bundle = bundle_in_language(toolchain, sources, options.flags);
  if (strips && language->has_includes()) bundle.text = stripped_source(bundle.text, options.flags);
  if (strips && !language->has_includes()) {
    toolchain.observer().note("--strip has no effect on " + language->name);
  }
  std::string name = acceptable_name(source.filename());
  std::string entry_point = language->key == "python" ? name : "";
  if (language->key == "java") {
    const JavaNames names = find_java_names(bundle.text);
    entry_point = names.main_class;
    if (!names.public_class.empty()) name = names.public_class + ".java";
  }
  const fs::path file =
      toolchain.cache().place_with(hash_of(bundle.text) + "-bundle/" + name, bundle.text);

  // Java would find classes in the current folder, which the online judge does not have.
  const BuildOptions alone{.flags = IncludePaths(options.flags).other_flags,
                           .debug = options.debug,
                           .folder = language->key == "java" ? file.parent_path() : "",
                           .strangers = options.strangers};
  Build build = toolchain.build(file, alone);
  if (!build.program) build.errors = explain_errors(bundle, build.errors, file);
  if (!build.program && !language->has_includes() && toolchain.build(source, options).program) {
    build.errors.insert(
        0,
        shown_path(source) +
            " cannot stand alone: it compiles only with files beside it that cannot be bundled\n");
  }
  return {file, bundle.text, language, entry_point, alone, std::move(build)};
}

}  // namespace judge
