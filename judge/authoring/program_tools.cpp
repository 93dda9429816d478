#include "authoring/program_tools.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "platform/files.hpp"
#include "platform/machine.hpp"
#include "toolchain/bundle/headers.hpp"
#include "toolchain/includes.hpp"

namespace judge {
namespace {

// From outside their problem, a stranger's program takes along only the headers that lie in a
// folder of -I. If they chose that folder, as for testlib.h, it must be near, and no subfolder
// counts.
void require_exportable_header(const fs::path& header, const ProgramSpec& spec) {
  const fs::path real = fs::canonical(header);
  for (const Stranger& stranger : spec.strangers) {
    const std::vector<fs::path> theirs = IncludePaths(stranger.flags).for_both;
    const auto offers_it = [&](const fs::path& folder) {
      if (std::ranges::count(theirs, folder) == 0) return really_lies_in(real, folder);
      return real.parent_path() == fs::weakly_canonical(folder) &&
             real.extension().native().starts_with(".h") && lies_near(real, stranger.place);
    };
    if (std::ranges::none_of(IncludePaths(spec.flags).for_both, offers_it)) {
      require_exportable(header, stranger);
    }
  }
}

PackedFile self_contained(const ProgramSpec& spec, const fs::path& file) {
  const IncludePaths paths(spec.flags);
  for (const fs::path& header : paths.headers_of(file)) require_exportable_header(header, spec);
  std::string lines;
  for (const std::string& flag : paths.other_flags) {
    if (flag.starts_with("-D")) lines += "#define " + flag.substr(2) + '\n';
    if (!flag.starts_with('-')) {
      lines += "#include \"" + flag + "\"\n";  // Such as a grader's source.
      for (const fs::path& header : paths.headers_of(flag)) require_exportable_header(header, spec);
    }
  }
  const auto is_outside = [&](const fs::path& header) {
    return !header.native().starts_with((fs::weakly_canonical(spec.source) / "").native());
  };
  if (lines.empty() && std::ranges::none_of(paths.headers_of(file), is_outside)) return {"", file};
  const TemporaryFolder folder;
  WritableFolder(folder.path()).replace("all", lines + "#include \"" + file.string() + "\"\n");
  return {bundle_source(folder.path() / "all", paths).text};
}

PackedFiles files_of_program(const Toolchain& toolchain, const ProgramSpec& spec) {
  const fs::path home = fs::is_directory(spec.source) ? spec.source : spec.source.parent_path();
  PackedFiles files;
  for (const fs::path file : files_of(spec.source)) {
    for (const Stranger& stranger : spec.strangers) {
      if (stranger.part == Stranger::Part::sources) require_exportable(file, stranger);
    }
    const Language* language = toolchain.languages().of_file(file);
    const bool may_include = language != nullptr && language->has_includes();
    files[file.lexically_relative(home)] =
        may_include ? self_contained(spec, file) : PackedFile{"", file, is_executable(file)};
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
  const std::string key = sources.language == nullptr ? "" : sources.language->code();
  const std::string entry = name_of_file(sources.entry);
  if (key == "python3" || key == "bash") return {"", key + ' ' + here + entry};
  if (sources.kind == Sources::Kind::executable && read_start(sources.entry, 2) == "#!") {
    return {copy(entry, binary), here + binary};
  }
  std::string files;
  for (const fs::path& file : sources.compiled) files += ' ' + name_of_file(file);
  if (key == "java") {
    return {"javac -d ." + files + '\n',
            "java -cp \"$here\" " + shell_quote(sources.entry.stem().native())};
  }
  if (key != "c" && key != "cpp") {
    throw Error("cannot export " + shown_path(spec.source) +
                ": its wrapper takes only C, C++, Java, Python 3, or a script");
  }
  return {
      fmt::format("{} -O2{} -o {} -lm\n", key == "c" ? "cc" : "c++ -std=gnu++20", files, binary),
      here + binary};
}

bool is_script(const Toolchain& toolchain, const ProgramSpec& spec) {
  try {
    const Language* language = toolchain.sources_of(spec).language;
    return language == nullptr || language->code() == "bash";
  } catch (const Unavailable&) {
    return false;  // The target may know its language.
  }
}

}  // namespace

void require_exportable(const fs::path& file, const Stranger& stranger) {
  if (stranger.holds(file)) return;
  throw Error(
      fmt::format("not exported, because the zip would take in {}, from outside the problem{}.\n{}",
                  shown_path(fs::weakly_canonical(file)),
                  fs::weakly_canonical(file) == file ? "" : ", through " + shown_path(file),
                  advice_to_trust(stranger)));
}

ProgramTools program_tools(const Toolchain& toolchain) {
  ProgramTools tools{[&](const ProgramSpec& spec) { return files_of_program(toolchain, spec); },
                     [&](const ProgramSpec& spec, const std::string& role) {
                       return shell_recipe(toolchain, spec, role);
                     },
                     [&](const ProgramSpec& spec) { return is_script(toolchain, spec); }};
  for (const Language& language : toolchain.languages().all()) {
    if (language.key != "checktestdata") tools.language_codes.push_back(language.code());
  }
  return tools;
}

}  // namespace judge
