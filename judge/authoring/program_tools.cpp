#include "authoring/program_tools.hpp"

#include <algorithm>

#include "base/error.hpp"
#include "platform/files.hpp"
#include "platform/machine.hpp"
#include "toolchain/bundle/headers.hpp"
#include "toolchain/includes.hpp"

namespace judge {
namespace {

PackedFile self_contained(const ProgramSpec& spec, const fs::path& file) {
  const IncludePaths paths(spec.flags);
  std::string lines;
  for (const std::string& flag : paths.other_flags) {
    if (flag.starts_with("-D")) lines += "#define " + flag.substr(2) + '\n';
    if (!flag.starts_with('-')) {
      lines += "#include \"" + flag + "\"\n";  // Such as a grader's source.
    }
  }
  const auto is_outside = [&](const fs::path& header) {
    return !header.native().starts_with((fs::weakly_canonical(spec.source) / "").native());
  };
  if (lines.empty() && std::ranges::none_of(paths.headers_of(file), is_outside)) return {"", file};
  const TemporaryFolder folder;
  replace_file(folder.path() / "all", lines + "#include \"" + file.string() + "\"\n");
  return {bundle_source(folder.path() / "all", paths).text};
}

PackedFiles files_of_program(const Toolchain& toolchain, const ProgramSpec& spec) {
  const fs::path home = fs::is_directory(spec.source) ? spec.source : spec.source.parent_path();
  PackedFiles files;
  for (const fs::path file : files_of(spec.source)) {
    const Language* language = toolchain.languages().of_file(file);
    const bool may_include = language != nullptr && language->has_includes();
    files[file.lexically_relative(home)] =
        may_include ? self_contained(spec, file) : PackedFile{"", file, is_executable(file)};
  }
  return files;
}

ShellRecipe shell_recipe(const Toolchain& toolchain, const ProgramSpec& spec,
                         const std::string& name) {
  const Sources sources = toolchain.sources_of(spec);
  const std::string key = sources.language == nullptr ? "" : sources.language->code();
  const std::string entry = "\"$here\"/" + shell_quote(sources.entry.filename().string());
  if (key == "python3" || key == "bash") return {"", key + ' ' + entry};
  if (sources.kind == Sources::Kind::executable && read_start(sources.entry, 2) == "#!") {
    return {"", entry};
  }
  if (key != "c" && key != "cpp") {
    throw Error(
        "cannot export " + shown_path(spec.source) +
        ": it needs a wrapper, which takes only C, C++, Python 3, Bash or an executable script");
  }
  Words words = key == "c" ? Words{"cc", "-O2"} : Words{"c++", "-O2", "-std=gnu++20"};
  for (const fs::path& file : sources.compiled) {
    words.push_back(shell_quote(file.filename().string()));
  }
  return {join(words, " ") + " -o " + name + " -lm\n", "\"$here\"/" + name};
}

}  // namespace

ProgramTools program_tools(const Toolchain& toolchain) {
  ProgramTools tools{
      [&](const ProgramSpec& spec) { return files_of_program(toolchain, spec); },
      [&](const ProgramSpec& spec, const std::string& binary) {
        return shell_recipe(toolchain, spec, binary);
      },
      [&](const ProgramSpec& spec) { return toolchain.sources_of(spec).compiled.size(); }};
  for (const Language& language : toolchain.languages().all()) {
    if (language.key != "checktestdata") tools.language_codes.push_back(language.code());
  }
  return tools;
}

}  // namespace judge
