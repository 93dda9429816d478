#include "toolchain/standalone.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "languages/flags.hpp"

namespace judge {
namespace {

std::string acceptable_name(std::string name) {
  std::ranges::replace_if(
      name, [](char c) { return !is_word_character(c) && c != '.' && c != '-' && c != '+'; }, '_');
  return is_word_character(name[0]) ? name : '_' + name;
}

std::string explain_errors(const Bundle& bundle, const std::string& errors, const fs::path& file) {
  const auto is_said = [&](const std::string& sign) { return contains(errors, sign); };
  for (const auto& [signs, reason] : bundle.excuses) {
    if (std::ranges::any_of(signs, is_said)) return reason;
  }
  return replace_all(replace_all(errors, file.parent_path().string() + '/', "bundled "),
                     shown_path(file.parent_path()) + '/', "bundled ");
}

}  // namespace

Standalone make_standalone(Toolchain& toolchain, const fs::path& source, const Driver& driver,
                           const BuildOptions& options, bool strips) {
  const Sources sources = toolchain.sources_of(source, options.flags);
  const Language* language = sources.language;
  if (language == nullptr || fs::is_directory(source)) {
    throw Error("{} is not a single source file", shown_path(source));
  }
  if (!options.strangers.empty()) toolchain.require_visible(sources, options);
  const InstalledTools tools = toolchain.tools_for(options.strangers);
  Bundle bundle = language->bundle(sources, tools);
  if (strips) {
    const auto stripped = language->stripped(bundle.text, options.flags, tools);
    if (!stripped) toolchain.observer().note("--strip has no effect on " + language->name);
    bundle.text = stripped.value_or(bundle.text);
  }
  const auto placed = [&](const std::string& name) {
    return toolchain.cache().place_with(hash_of(bundle.text) + "-bundle/" + name, bundle.text);
  };
  Standalone alone{placed(acceptable_name(source.filename())), bundle.text, language};
  alone.tested = alone.file;
  alone.options = {.flags = IncludePaths(options.flags).other_flags,
                   .debug = options.debug,
                   .folder = bundle.needs_empty_folder ? alone.file.parent_path() : "",
                   .strangers = options.strangers};
  alone.build = toolchain.build_solution({.source = alone.file, .driver = driver}, alone.options);
  const bool stands_alone = alone.build.program.has_value();
  if (!stands_alone && bundle.needs_project) {
    alone.tested = source;
    alone.build = toolchain.build(source, alone.options);
  } else if (!stands_alone) {
    alone.build.errors = explain_errors(bundle, alone.build.errors, alone.file);
    if (!language->has_headers() && toolchain.build(source, options).program) {
      alone.build.errors.insert(0, shown_path(source) +
                                       " cannot stand alone: it compiles only with files beside it "
                                       "that cannot be bundled\n");
    }
  }
  if (!alone.build.program) return alone;
  if (!bundle.note.empty() && !(stands_alone && bundle.needs_project)) {
    toolchain.observer().note(shown_path(source) + ": " + bundle.note);
  }
  // The online judge's compiler will want the same name as ours did.
  if (const std::vector<Renaming>& renamed = alone.build.program->renamed;
      !renamed.empty() && driver.parts.empty() && !driver.call) {
    alone.file = placed(renamed.back().copy.filename());
  }
  alone.entry_point = language->includes == Language::Includes::modules
                          ? alone.file.filename().string()
                          : alone.build.program->start;
  return alone;
}

}  // namespace judge
