#include "toolchain/toolchain.hpp"

#include <algorithm>

#include "base/hash.hpp"
#include "base/yaml_file.hpp"
#include "languages/flags.hpp"
#include "languages/installations.hpp"
#include "platform/machine.hpp"

namespace judge {
namespace {

// The static libraries are missing, or huge arrays leave them out of reach.
bool blames_static_linking(const std::string& errors) {
  return misses_library(errors) || contains(errors, "relocation");
}

bool takes_package_flags(const Sources& sources) {
  return sources.language != nullptr && sources.language->includes != Language::Includes::nothing;
}

bool takes_flags(const Sources& sources) {
  const Language* language = sources.language;
  return language != nullptr &&
         (language->has_headers() || contains(language->compile, "{flags}") ||
          !language->variables(sources).empty());
}

// A program of several files may read those that are not its sources.
std::vector<StagedFile> own_files(const Sources& sources) {
  return sources.unbuilt().empty() ? std::vector<StagedFile>()
                                   : std::vector<StagedFile>{{sources.root}};
}

std::string shown_paths(const Paths& files) {
  return listed(mapped(files, shown_path), 1000);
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

Build Toolchain::build_solution(ProgramSpec spec, BuildOptions options) {
  if (!spec.driver.parts.empty()) return build_with_driver(spec, options);
  const fs::path& source = spec.source;
  append(spec.flags, options.flags);
  const Sources sources = sources_of(spec);
  if (takes_package_flags(sources)) options.flags = spec.flags;
  append(options.strangers, spec.strangers);
  if (!sources.other_entries.empty() && !sources.has_usual_entry()) {
    throw Unavailable("{} holds several programs; name one: {}, {}", shown_path(source),
                      shown_path(sources.entry), shown_paths(sources.other_entries));
  }
  if (const Words unbuilt = sources.unbuilt(); !unbuilt.empty() && spec.entry.empty()) {
    observer_.note("{} is one program, and these are not built: {}", shown_path(source),
                   listed(unbuilt, 1000));
  }
  return build(sources, options);
}

Build Toolchain::build(Sources sources, BuildOptions options) {
  sources.flags = options.flags;
  name_unused(sources, options);
  if (const auto tool =
          sources.language == nullptr ? std::nullopt : sources.language->missing_tool()) {
    throw Unavailable("{} needs {}, which is not installed", shown_path(sources.root), *tool);
  }
  std::erase_if(options.strangers, [&](const Stranger& stranger) {
    return stranger.part == Stranger::Part::flags && !takes_flags(sources);
  });
  return gate_.requires_sandbox(options.strangers) || (options.is_mutant && gate_.is_open())
             ? build_in_sandbox(sources, options)
             : build_as_its_kind(sources, options, nullptr);
}

Build Toolchain::build_as_its_kind(const Sources& sources, const BuildOptions& options,
                                   const SandboxRef& sandbox) {
  if (sources.kind == Sources::Kind::language) return build_in_language(sources, options, sandbox);
  if (sources.kind == Sources::Kind::scripts) return build_with_scripts(sources, sandbox);
  return {Program{command_to_run({sources.root}, sandbox)}};
}

// A leak is no error in a contest, and a large quarantine would count against the memory limit.
Command Toolchain::command_to_run(Words words, const SandboxRef& sandbox) const {
  return {.words = std::move(words),
          .environment =
              {"ONLINE_JUDGE=true",
               "ASAN_OPTIONS=detect_leaks=0:quarantine_size_mb=16:handle_abort=1:handle_sigill=1",
               "UBSAN_OPTIONS=print_stacktrace=1"},
          .sandbox = sandbox,
          .crash_words = languages_.crash_words()};
}

void Toolchain::name_unused(const Sources& sources, const BuildOptions& options) const {
  const std::string name = shown_path(sources.root);
  if (const Paths& unused = sources.other_entries; !unused.empty()) {
    observer_.note("{} is one program that starts from {}, and not from {}", name,
                   shown_path(sources.entry), shown_paths(unused));
  }
  if (!options.flags.empty() && !takes_flags(sources)) {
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
  Build result = std::ranges::any_of(sources.other_entries, is_rival) || !spec.driver.parts.empty()
                     ? build_solution(spec, {.reach = reach})
                     : build(sources, {.flags = takes_package_flags(sources) ? spec.flags : Words(),
                                       .reach = reach,
                                       .strangers = spec.strangers});
  if (result.program) return std::move(*result.program);
  throw Error("the {} {} does not compile:\n{}", role, shown_path(source), trim(result.errors));
}

Paths Toolchain::imports_of(const ProgramSpec& program) const {
  const Sources sources = sources_of(program);
  if (sources.language == nullptr) return {};
  const Imports imports = sources.language->imports(sources, tools_for(program.strangers));
  if (!imports.are_certain) return {};
  return filtered(imports.files,
                  [&](const fs::path& file) { return !lies_in(file, sources.root); });
}

Paths Toolchain::inputs_of(const ProgramSpec& program) const {
  const Sources sources = sources_of(program);
  Paths files = files_named_by(program.flags);
  append(files, sources.all);
  if (sources.language != nullptr && !sources.language->missing_tool()) {
    const Imports imports = sources.language->imports(sources, tools_for(program.strangers));
    append(files, imports.files);
    append(files, imports.data);
  }
  return files;
}

std::string Toolchain::fingerprint(const ProgramSpec& program, const Paths& unread) const {
  try {
    const Sources sources = sources_of(program);
    const Language* language = sources.language;
    Words parts{sources.fingerprint(), fingerprint_of(program.driver)};
    Paths files = inputs_of(program);
    if (language == nullptr || !language->has_headers()) {
      append(files, files_of(sources.root.parent_path()));
    } else {
      // A macro may name any of them.
      const auto is_header = [&](const fs::path& file) {
        return languages_.of_file(file) == nullptr && language->is_source(file);
      };
      append(files, filtered(list_folder(sources.home), is_header));
    }
    for (const fs::path& file : files) {
      if (!contains(unread, file)) parts.push_back(file.string() + content_stamp(file));
    }
    if (language != nullptr && !language->missing_tool()) {
      const InstalledTools tools = tools_for(program.strangers);
      append(parts, {CompileCommand(sources, false, tools).cache_key(), join(language->run, " "),
                     file_stamp(tools.locate(language->run[0]))});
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
  if (sources.call && language.compile.empty()) sources.refuse_call_without("'compile'");
  const std::int64_t started_ns = now_ns();
  const InstalledTools tools(cache_, sandbox != nullptr);
  const CompileCommand command(sources, options.debug, tools);
  const auto program_in = [&](const fs::path& folder, const SandboxRef& showing) {
    const Words run = filled(language.run_command(sources), sources, folder);
    Program program{.pattern = command_to_run(run, showing),
                    .runtime_memory_mib = language.runtime_memory_mib,
                    .instrumented = command.instrumented(),
                    .sources = {sources.all.begin(), sources.all.end()},
                    .files = own_files(sources),
                    .language = &language,
                    .call = sources.call};
    program.pattern.words[0] = tools.locate(program.pattern.words[0]);
    program.pattern.server = language.fork_server(program.pattern.words, folder);
    program.pattern.overrides = language.variables(sources);
    return program;
  };
  const auto built_in = [&](const fs::path& folder) {
    Program program = program_in(folder, also_showing(sandbox, folder));
    program.renamed = renamed_sources(sources, folder);
    program.start = read_start(folder / "start", mib);
    splice(program.pattern.words, "{class}", {program.start});
    return Build{program, "", from_current_folder(read_start(folder / "warnings", mib))};
  };
  if (language.compile.empty()) return {program_in(sources.entry.parent_path(), sandbox)};
  const std::string key = hash_of(command.cache_key() + options.folder.string() + key_of(sandbox));
  if (const std::optional<fs::path> built = cache_.find(key)) return built_in(*built);

  if (options.shows_progress) observer_.status("compiling " + shown_path(sources.root));
  TemporaryFolder draft = cache_.draft(key);
  // It runs in the user's folder, where their flags mean what they meant.
  fs::path folder = options.folder.empty() ? fs::current_path() : options.folder;
  if (!sources.compiler_folder.empty()) folder = sources.compiler_folder;
  Compiled compiled = compile({sources, command.words(), draft.path(), folder, sandbox}, command,
                              options.strangers);
  for (const auto& [copy, source] : renamed_sources(sources, draft.path())) {
    compiled.said = replace_all(compiled.said, from_current_folder(copy), shown_path(source));
  }
  if (compiled.failed) return {.errors = compiled.said};
  const WritableFolder files(draft.path());
  if (compiled.shows_warnings && !compiled.said.empty()) files.replace("warnings", compiled.said);
  if (!compiled.start.empty()) files.replace("start", compiled.start);
  append(compiled.read, sources.all);
  append(compiled.read, command.unreported_inputs());
  return built_in(cache_.publish(key, draft, compiled.read, started_ns));
}

// A precompiled header and static linking only save time, so it does without them where they fail.
Compiled Toolchain::compile(Compilation compilation, const CompileCommand& command,
                            const Strangers& strangers) {
  const Language& language = *compilation.sources.language;
  if (compilation.sources.call) {
    for (const auto& [name, text] : language.driver_files()) {
      WritableFolder(compilation.folder).replace(compilation.driver_folder() / name, text);
    }
  }
  const std::optional<PrecompiledHeader> header =
      header_for(compilation.sources, command.for_header(), strangers);
  if (header) {
    const fs::path ready = header->folder().value_or(compilation.folder);
    append(compilation.words, {"-I", ready});
    compilation.sandbox = also_showing(compilation.sandbox, ready);
  }
  const Paths from_header = header ? header->inputs() : Paths();
  Compilation statically = compilation;
  append(statically.words, command.static_flags());
  Compiled compiled = language.build(statically);
  if (compiled.failed && header &&
      contains_any(compiled.said, {"PCH", "precompiled header", "internal compiler error"})) {
    header->discard();
    compiled = language.build(statically);
  }
  if (compiled.failed && !command.static_flags().empty() && blames_static_linking(compiled.said)) {
    compiled = language.build(compilation);
  }
  append(compiled.read, from_header);
  return compiled;
}

Build Toolchain::build_with_scripts(const Sources& sources, const SandboxRef& sandbox) {
  const std::int64_t started_ns = now_ns();
  const std::string key = hash_of_parts({"scripts", stamp_of_copy(sources.root),
                                         tool_stamp(sources.root / "build"), key_of(sandbox)});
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
  return {Program{.pattern = command_to_run({*folder / "run"}, also_showing(sandbox, *folder)),
                  .files = {{*folder}}}};
}

fs::path settings_file() {
  return config_folder() / "settings.yaml";
}

UserSettings read_settings() {
  UserSettings settings;
  std::error_code unreachable;
  if (!fs::exists(settings_file(), unreachable)) return settings;
  const YamlFile yaml(settings_file());
  for (const auto& section : yaml.root()) {
    const std::string& key = section.first.Scalar();
    if (key == "sandbox") {
      settings.sandboxes_strangers = yaml.boolean(section.second);
    } else if (key == "languages" && (section.second.IsMap() || section.second.IsNull())) {
      settings.languages.merge(yaml);
    } else {
      yaml.reject(section.first, "expected 'languages:' and a map of languages, or 'sandbox:'");
    }
  }
  return settings;
}

}  // namespace judge
