#include "toolchain/toolchain.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>

#include "base/environment.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "platform/machine.hpp"
#include "toolchain/compile_command.hpp"
#include "toolchain/compiler_run.hpp"
#include "toolchain/editions.hpp"
#include "toolchain/flag_files.hpp"
#include "toolchain/includes.hpp"
#include "toolchain/neighbours.hpp"
#include "toolchain/tools.hpp"
#include "toolchain/warnings.hpp"

namespace judge {
namespace {

// A leak is no error in a contest, and a large quarantine would count against the memory limit.
Words program_environment() {
  return {"ONLINE_JUDGE=true",
          "ASAN_OPTIONS=detect_leaks=0:quarantine_size_mb=16:handle_abort=1:handle_sigill=1",
          "UBSAN_OPTIONS=print_stacktrace=1"};
}

// The static libraries are missing, or huge arrays leave them out of reach.
bool blames_static_linking(const std::string& errors) {
  return contains(errors, "cannot find -l") || contains(errors, "relocation");
}

bool takes_package_flags(const Sources& sources) {
  return sources.language != nullptr &&
         (sources.language->has_includes() || sources.language->code() == "python3");
}

// For Python, -I names a folder of modules.
std::vector<fs::path> module_folders(const Sources& sources, const Words& flags) {
  if (sources.language == nullptr || sources.language->code() != "python3") return {};
  return IncludePaths(flags).for_both;
}

bool takes_flags(const Sources& sources, const Words& flags) {
  const Language* language = sources.language;
  return language != nullptr &&
         (language->has_includes() || std::ranges::count(language->compile, "{flags}") > 0 ||
          !module_folders(sources, flags).empty());
}

// Those folders come before the user's own.
Words module_variables(const Sources& sources, const Words& flags) {
  const std::vector<fs::path> folders = module_folders(sources, flags);
  if (folders.empty()) return {};
  Words path(folders.begin(), folders.end());
  if (const auto own = environment_variable("PYTHONPATH")) path.push_back(*own);
  return {"PYTHONPATH=" + join(path, ":")};
}

// A program of several files may read those that are not its sources.
std::vector<StagedFile> own_files(const Sources& sources) {
  const auto is_data = [&](const fs::path& file) {
    return file.native().starts_with(sources.root.native() + '/') &&
           std::ranges::count(sources.compiled, file) == 0 &&
           !file.extension().native().starts_with(".h");
  };
  return std::ranges::any_of(sources.all, is_data) ? std::vector<StagedFile>{{sources.root}}
                                                   : std::vector<StagedFile>();
}

std::string shown_paths(const std::vector<fs::path>& files) {
  Words names;
  for (const fs::path& file : files) names.push_back(shown_path(file));
  return shortened(join(names, ", "), 1000);
}

// What was built with more in view must not be taken for this build.
std::string key_of(const SandboxRef& sandbox) {
  return sandbox ? hash_of_parts({sandbox->readable.begin(), sandbox->readable.end()}) : "";
}

}  // namespace

Toolchain::Toolchain(Observer& observer, Sandboxing sandboxing, UserSettings settings)
    : observer_(observer),
      languages_(std::move(settings.languages)),
      cache_(cache_folder()),
      gate_(sandboxing == Sandboxing::strangers && !settings.sandboxes_strangers ? Sandboxing::none
                                                                                 : sandboxing,
            observer),
      sandbox_policy_(languages_, cache_) {}

Build Toolchain::build_solution(const ProgramSpec& spec, BuildOptions options) {
  const fs::path& source = spec.source;
  ProgramSpec flagged = spec;
  flagged.flags.insert(flagged.flags.end(), options.flags.begin(), options.flags.end());
  const Sources sources = sources_of(flagged);
  if (takes_package_flags(sources)) options.flags = flagged.flags;
  add_strangers(options.strangers, spec.strangers);
  if (!sources.other_entries.empty() && !sources.has_usual_entry()) {
    throw Unavailable(fmt::format("{} holds several programs; name one: {}, {}", shown_path(source),
                                  shown_path(sources.entry), shown_paths(sources.other_entries)));
  }
  return build(sources, options);
}

Build Toolchain::build(const Sources& sources, BuildOptions options) {
  name_unused(sources, options);
  if (const auto tool =
          sources.language == nullptr ? std::nullopt : sources.language->missing_tool()) {
    throw Unavailable(
        fmt::format("{} needs {}, which is not installed", shown_path(sources.root), *tool));
  }
  std::erase_if(options.strangers, [&](const Stranger& stranger) {
    return stranger.part == Stranger::Part::flags && !takes_flags(sources, options.flags);
  });
  return gate_.requires_sandbox(options.strangers) ? build_in_sandbox(sources, options)
                                                   : build_as_its_kind(sources, options, nullptr);
}

Build Toolchain::build_as_its_kind(const Sources& sources, const BuildOptions& options,
                                   const SandboxRef& sandbox) {
  if (sources.kind == Sources::Kind::language) return build_in_language(sources, options, sandbox);
  if (sources.kind == Sources::Kind::scripts) return build_with_scripts(sources, sandbox);
  return {Program{{{sources.root}, program_environment(), sandbox}}};
}

void Toolchain::name_unused(const Sources& sources, const BuildOptions& options) const {
  const std::string name = shown_path(sources.root);
  if (const std::vector<fs::path>& unused = sources.other_entries; !unused.empty()) {
    observer_.note(fmt::format("{} is one program that starts from {}, and not from {}", name,
                               shown_path(sources.entry), shown_paths(unused)));
  }
  if (!options.flags.empty() && !takes_flags(sources, options.flags)) {
    observer_.note("--flags and -I have no effect on " + name);
  }
}

Program Toolchain::build_helper(const ProgramSpec& spec, std::string_view role, Reach reach) {
  const fs::path& source = spec.only_source();
  if (!spec.note.empty()) observer_.note(spec.note);
  // A package's checker may have a script for testing beside it.
  const Sources sources = sources_of(spec);
  const auto is_rival = [&](const fs::path& file) {
    return languages_.of_file(file) == sources.language;
  };
  Build result = std::ranges::any_of(sources.other_entries, is_rival)
                     ? build_solution(spec, {.reach = reach})
                     : build(sources, {.flags = takes_package_flags(sources) ? spec.flags : Words(),
                                       .reach = reach,
                                       .strangers = spec.strangers});
  if (result.program) return std::move(*result.program);
  throw Error(fmt::format("the {} {} does not compile:\n{}", role, shown_path(source),
                          trim(result.errors)));
}

std::vector<fs::path> Toolchain::inputs_of(const fs::path& program, const Words& flags) const {
  const Sources sources = sources_of(program, flags);
  std::vector<fs::path> files = find_neighbours(sources, module_folders(sources, flags));
  files.insert(files.end(), sources.all.begin(), sources.all.end());
  std::ranges::copy(files_named_by(flags), std::back_inserter(files));
  return files;
}

std::string Toolchain::fingerprint(const ProgramSpec& program,
                                   const std::vector<fs::path>& unread) const {
  try {
    const Sources sources = sources_of(program);
    const Language* language = sources.language;
    Words parts{sources.fingerprint()};
    std::vector<fs::path> files = find_neighbours(sources, module_folders(sources, program.flags));
    if (language == nullptr || !language->reports_reads()) {
      std::ranges::copy(files_of(sources.root.parent_path()), std::back_inserter(files));
    }
    for (const fs::path& file : files) {
      if (std::ranges::count(unread, file) == 0) {
        parts.push_back(file.string() + content_stamp(file));
      }
    }
    if (language != nullptr && !language->missing_tool()) {
      const ToolFinder tools{cache_, gate_.wants(program.strangers)};
      parts.insert(parts.end(),
                   {CompileCommand(sources, takes_package_flags(sources) ? program.flags : Words(),
                                   false, tools)
                        .cache_key(),
                    join(language->run, " "), file_stamp(tools.locate(language->run[0]))});
    }
    return hash_of_parts(parts);
  } catch (const Unavailable&) {
    return {};  // It is not run, so it decides nothing.
  }
}

Build Toolchain::build_empty_program(const Language& language) {
  return build(
      cache_.place_with(hash_of(language.empty_program) + "-empty/main" + language.extensions[0],
                        language.empty_program + '\n'));
}

Build Toolchain::build_in_language(const Sources& sources, const BuildOptions& options,
                                   const SandboxRef& sandbox) {
  const Language& language = *sources.language;
  const std::int64_t started_ns = now_ns();
  const CompileCommand recipe(sources, options.flags, options.debug, {cache_, sandbox != nullptr});
  const auto program_in = [&](const fs::path& folder) {
    return Build{
        Program{{recipe.run_words(folder), program_environment(),
                 language.compile.empty() ? sandbox : also_showing(sandbox, folder),
                 module_variables(sources, options.flags)},
                language.runtime_memory_mib,
                recipe.instrumented(),
                {sources.all.begin(), sources.all.end()},
                own_files(sources)},
        "",
        language.compile.empty() ? "" : from_current_folder(read_start(folder / "warnings", mib))};
  };
  if (language.compile.empty()) return program_in(sources.entry.parent_path());
  const std::string key = hash_of(recipe.cache_key() + options.folder.string() + key_of(sandbox));
  if (const std::optional<fs::path> built = cache_.find(key)) return program_in(*built);

  if (options.shows_progress) observer_.status("compiling " + shown_path(sources.root));
  TemporaryFolder draft = cache_.draft(key);
  Command command = recipe.prepare(draft.path());
  command.sandbox = sandbox;
  // Go would start more threads on a large machine than a sandbox allows.
  if (sandbox) command.environment.emplace_back("GOMAXPROCS=4");
  std::vector<fs::path> inputs = recipe.unreported_inputs();
  inputs.insert(inputs.end(), sources.all.begin(), sources.all.end());
  const std::optional<PrecompiledHeader> header =
      header_for(sources, recipe.for_header(), options.strangers);
  if (header) {
    const fs::path ready = header->folder().value_or(draft.path());
    command = command.with({"-I", ready});
    command.sandbox = also_showing(sandbox, ready);
    for (fs::path& input : header->inputs()) inputs.push_back(std::move(input));
  }
  // It runs in the user's folder, where their flags mean what they meant.
  fs::path folder = options.folder.empty() ? fs::current_path() : options.folder;
  if (!sources.compiler_folder.empty()) folder = sources.compiler_folder;
  const Words asked = command.words;
  // Early, so that the user's own flags can turn them off again.
  if (const Words flags = language.has_includes() ? warning_flags_for(asked) : Words();
      !flags.empty()) {
    command.words.insert(command.words.begin() + 1, flags.begin(), flags.end());
  }
  Compiled compiled =
      compile_in_some_edition(command.with(recipe.static_flags()), folder, draft.path());
  if (compiled.failed && header &&
      contains_any(compiled.said, {"PCH", "precompiled header", "internal compiler error"})) {
    header->discard();
    compiled = run_compiler(command.with(recipe.static_flags()), folder, draft.path());
  }
  if (compiled.failed && !recipe.static_flags().empty() && blames_static_linking(compiled.said)) {
    compiled = run_compiler(command, folder, draft.path());
  }
  if (compiled.failed) return {.errors = recipe.with_users_paths(compiled.said, draft.path())};
  if (const std::string warnings = warnings_to_show(compiled.said, asked); !warnings.empty()) {
    WritableFolder(draft.path()).replace("warnings", warnings);
  }
  for (fs::path& input : read_dependencies(draft.path() / "deps")) {
    inputs.push_back(std::move(input));
  }
  return program_in(cache_.publish(key, draft, inputs, started_ns));
}

Build Toolchain::build_with_scripts(const Sources& sources, const SandboxRef& sandbox) {
  const std::int64_t started_ns = now_ns();
  const std::string key = hash_of_parts(
      {"scripts", sources.fingerprint(), tool_stamp(sources.root / "build"), key_of(sandbox)});
  std::optional<fs::path> folder = cache_.find(key);
  if (!folder) {
    TemporaryFolder draft = cache_.draft(key);
    cache_.files().copy_in(sources.root, draft.path());
    for (const char* script : {"build", "run"}) {
      // Zip files lose the permission.
      if (fs::exists(draft.path() / script)) cache_.files().make_executable(draft.path() / script);
    }
    if (const fs::path script = draft.path() / "build"; fs::exists(script)) {
      if (const Compiled built = run_compiler({{script}, {}, sandbox}, draft.path(), draft.path());
          built.failed) {
        return {.errors = built.said};
      }
    }
    if (!is_executable(draft.path() / "run")) return {.errors = "its build script made no 'run'"};
    folder = cache_.publish(key, draft, {}, started_ns);
  }
  return {
      Program{.pattern = {{*folder / "run"}, program_environment(), also_showing(sandbox, *folder)},
              .files = {{*folder}}}};
}

}  // namespace judge
