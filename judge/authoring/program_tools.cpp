#include <fmt/format.h>

#include <algorithm>

#include "authoring/verify_and_export.hpp"
#include "base/error.hpp"
#include "languages/flags.hpp"
#include "platform/machine.hpp"

namespace judge {
namespace {

// From outside their problem, a stranger's program takes along only the headers that lie in a
// folder of -I. If they chose that folder, as for testlib.h, it must be near, and no subfolder
// counts.
void require_exportable_header(const fs::path& header, const ProgramSpec& spec) {
  const fs::path real = fs::canonical(header);
  for (const Stranger& stranger : spec.strangers) {
    const Paths theirs = IncludePaths(stranger.flags).for_both;
    const auto offers_it = [&](const fs::path& folder) {
      if (!contains(theirs, folder)) return really_lies_in(real, folder);
      return real.parent_path() == fs::weakly_canonical(folder) &&
             real.extension().native().starts_with(".h") && lies_near(real, stranger.place);
    };
    if (std::ranges::none_of(IncludePaths(spec.flags).for_both, offers_it)) {
      require_exportable(header, stranger);
    }
  }
}

// With its driver, its macros and the headers from outside its folder inside it.
PackedFile self_contained(const Toolchain& toolchain, const ProgramSpec& spec, const fs::path& file,
                          const Language& language) {
  Paths parts = spec.driver.parts;
  for (const fs::path& part : parts) require_exportable_header(part, spec);
  parts.push_back(file);
  bool needs_more = parts.size() > 1 || !IncludePaths(spec.flags).other_flags.empty();
  for (const fs::path& part : parts) {
    for (const fs::path& header : toolchain.imports_of({.source = part, .flags = spec.flags})) {
      require_exportable_header(header, spec);
      needs_more = needs_more || !lies_in(header, fs::weakly_canonical(spec.source));
    }
  }
  return needs_more ? PackedFile{language.joined(parts, spec.flags)} : PackedFile{"", file};
}

PackedFiles files_of_program(const Toolchain& toolchain, const ProgramSpec& spec) {
  const fs::path home = fs::is_directory(spec.source) ? spec.source : spec.source.parent_path();
  PackedFiles files;
  for (const fs::path file : files_of(spec.source)) {
    for (const Stranger& stranger : spec.strangers) {
      if (stranger.part == Stranger::Part::sources) require_exportable(file, stranger);
    }
    const Language* language = toolchain.languages().of_file(file);
    const bool may_include = language != nullptr && language->has_headers();
    files[file.lexically_relative(home)] = may_include
                                               ? self_contained(toolchain, spec, file, *language)
                                               : PackedFile{"", file, is_executable(file)};
  }
  return files;
}

// DOMjudge takes the execute bit from all files but `build` and `run`, and builds as a user who may
// not change them. So a script is started through a copy.
ShellRecipe shell_recipe(const Toolchain& toolchain, const ProgramSpec& spec,
                         const std::string& role) {
  const Sources sources = toolchain.sources_of(spec);
  const fs::path home = fs::is_directory(spec.source) ? sources.root : sources.root.parent_path();
  const auto name_of_file = [&](const fs::path& file) {
    return name_behind_scripts(file.lexically_relative(home), role);
  };
  const auto copy = [](const std::string& from, const std::string& to) {
    return fmt::format("if [ -f {0} ]; then cp {0} {1}; chmod +x {1}; fi\n", from, to);
  };
  const std::string here = "\"$here\"/";
  const std::string binary = role + ".bin";
  if (sources.kind == Sources::Kind::scripts) {
    return {fmt::format("mv run {0}.wrapper\n{1}{2}[ ! -f {0}.make ] || ./{0}.make\n"
                        "mv -f run {0}.run\nmv {0}.wrapper run\n",
                        role, copy(role + ".run", "run"), copy(role + ".build", role + ".make")),
            here + role + ".run"};
  }
  Words files{name_of_file(sources.entry)};
  if (sources.kind == Sources::Kind::executable && read_start(sources.entry, 2) == "#!") {
    return {copy(files[0], binary), here + binary};
  }
  for (const fs::path& file : sources.compiled) {
    if (file != sources.entry) files.push_back(name_of_file(file));
  }
  const auto lines =
      sources.language == nullptr ? std::nullopt : sources.language->shell_lines(files, binary);
  if (lines) return {lines->build, lines->run};
  Words possible;
  for (const auto& language : toolchain.languages().all()) {
    if (language->shell_lines(files, binary)) possible.push_back(language->name);
  }
  throw Error("cannot export {}: its wrapper takes only {}, or a script", shown_path(spec.source),
              join(possible, ", "));
}

bool is_script(const Toolchain& toolchain, const ProgramSpec& spec) {
  try {
    const Language* language = toolchain.sources_of(spec).language;
    return language == nullptr || language->is_shell;
  } catch (const Unavailable&) {
    return false;  // The target may know its language.
  }
}

}  // namespace

void require_exportable(const fs::path& file, const Stranger& stranger) {
  if (stranger.holds(file)) return;
  throw Error("not exported, because the zip would take in {}, from outside the problem{}.\n{}",
              shown_path(fs::weakly_canonical(file)),
              fs::weakly_canonical(file) == file ? "" : ", through " + shown_path(file),
              advice_to_trust(stranger));
}

ProgramTools program_tools(const Toolchain& toolchain) {
  ProgramTools tools{[&](const ProgramSpec& spec) { return files_of_program(toolchain, spec); },
                     [&](const ProgramSpec& spec, const std::string& role) {
                       return shell_recipe(toolchain, spec, role);
                     },
                     [&](const ProgramSpec& spec) { return is_script(toolchain, spec); }};
  for (const auto& language : toolchain.languages().all()) {
    if (!language->is_grammar) tools.language_codes.push_back(language->code());
  }
  return tools;
}

}  // namespace judge
