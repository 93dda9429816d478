#include "toolchain/toolchain.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "execution/faults.hpp"
#include "execution/machine_faults.hpp"
#include "execution/runner.hpp"
#include "platform/machine.hpp"
#include "toolchain/compile_command.hpp"

namespace judge {
namespace {

// A leak is no error in a contest, and a large quarantine would count against the memory limit.
Words sanitizer_settings() {
  return {"ASAN_OPTIONS=detect_leaks=0:quarantine_size_mb=16:handle_abort=1:handle_sigill=1",
          "UBSAN_OPTIONS=print_stacktrace=1"};
}

// What the compiler said, if it failed. It runs in the user's folder, where their flags mean
// what they meant.
std::optional<std::string> run_compiler(const Command& command, const fs::path& folder) {
  const Execution execution =
      Runner().run({.command = command, .limits = compiler_limits, .folder = folder});
  const std::optional<Ruling> fault = find_fault(execution, compiler_limits);
  if (!fault) return std::nullopt;
  if (const auto cause = machine_fault(execution, compiler_limits)) {
    throw Error("cannot compile: " + *cause);
  }
  for (const fs::path& used : {temporary_root(), cache_folder()}) {
    if (is_nearly_full(used)) throw Error("cannot compile: No space left in " + used.string());
  }
  if (fault->verdict == Verdict::JE) throw Unavailable("the compiler " + fault->message);
  const std::string here = fs::current_path() / "";
  const std::string said = here == "/" ? execution.errors : replace_all(execution.errors, here, "");
  return execution.exited() && !said.empty() ? said
                                             : said + "the compiler failed: " + fault->message;
}

// The static libraries are missing, or huge arrays leave them out of reach.
bool blames_static_linking(const std::string& errors) {
  return contains(errors, "cannot find -l") || contains(errors, "relocation");
}

bool mentions(const Sources& sources, const std::string& header) {
  return std::ranges::any_of(
      sources.all, [&](const fs::path& file) { return contains(read_start(file, mib), header); });
}

}  // namespace

Toolchain::Toolchain(std::function<void(const fs::path&)> on_compile)
    : on_compile_(std::move(on_compile)), cache_(cache_folder()) {}

Build Toolchain::build(const fs::path& source, const BuildOptions& options) {
  const Sources sources = sources_of(source, options.flags);
  if (sources.kind == Sources::Kind::language) return build_in_language(sources, options);
  if (sources.kind == Sources::Kind::scripts) return build_with_scripts(sources);
  return {Program{{{sources.root}, sanitizer_settings()}}};
}

Program Toolchain::build_helper(const fs::path& source, std::string_view role) {
  Build result = build(source);
  if (result.program) return std::move(*result.program);
  throw Error(fmt::format("the {} {} does not compile:\n{}", role, shown_path(source),
                          trim(result.errors)));
}

Build Toolchain::build_empty_program(const Language& language) {
  const fs::path source =
      cache_.place(hash_of(language.empty_program) + "-empty") / ("main" + language.extensions[0]);
  create_file(source, language.empty_program + '\n');
  return build(source);
}

Build Toolchain::build_in_language(const Sources& sources, const BuildOptions& options) {
  const std::int64_t started_ns = now_ns();
  const Language& language = *sources.language;
  if (const std::optional<std::string> tool = language.missing_tool()) {
    throw Unavailable(
        fmt::format("{} needs {}, which is not installed", shown_path(sources.root), *tool));
  }
  const CompileCommand recipe(sources, options.flags, options.debug);
  const auto program_in = [&](const fs::path& folder) {
    return Build{Program{{recipe.run_words(folder), sanitizer_settings()},
                         language.runtime_memory_mib,
                         recipe.instrumented(),
                         {sources.all.begin(), sources.all.end()}}};
  };
  if (language.compile.empty()) return program_in(sources.entry.parent_path());
  const std::string key = recipe.cache_key();
  if (const std::optional<fs::path> folder = cache_.find(key)) return program_in(*folder);

  if (on_compile_) on_compile_(sources.root);
  TemporaryFolder draft = cache_.draft(key);
  Command command = recipe.prepare(draft.path());
  std::vector<fs::path> inputs = sources.all;
  if (const std::optional<PrecompiledHeader> header = header_for(sources, recipe.for_header())) {
    command = command.with({"-I", header->folder().value_or(draft.path())});
    for (fs::path& input : header->inputs()) inputs.push_back(std::move(input));
  }
  std::optional<std::string> errors =
      run_compiler(command.with(recipe.static_flags()), fs::current_path());
  if (errors && !recipe.static_flags().empty() && blames_static_linking(*errors)) {
    errors = run_compiler(command, fs::current_path());
  }
  if (errors) return {.errors = *errors};
  for (fs::path& input : read_dependencies(draft.path() / "deps")) {
    inputs.push_back(std::move(input));
  }
  return program_in(cache_.publish(key, draft, inputs, started_ns));
}

// The header, if it would help and is ready. If it is not ready, it is noted as wanted.
std::optional<PrecompiledHeader> Toolchain::header_for(const Sources& sources,
                                                       const Command& compile) {
  const std::string& name = sources.language->precompiled_header;
  const std::string compiler = fs::path(compile.words[0]).filename();
  const bool is_gcc = contains(compiler, "g++") && !contains(compiler, "clang");
  if (name.empty() || !is_gcc || !mentions(sources, name)) return std::nullopt;
  // A user's own copy of the header must not lose to the system's.
  const auto is_own_copy = [&](const fs::path& file) { return file.string().ends_with(name); };
  if (std::ranges::any_of(sources.all, is_own_copy)) return std::nullopt;
  PrecompiledHeader header(cache_, name, compile);
  if (header.folder()) return header;
  const std::scoped_lock lock(mutex_);
  wanted_headers_.push_back(std::move(header));
  return std::nullopt;
}

Build Toolchain::build_with_scripts(const Sources& sources) {
  const std::int64_t started_ns = now_ns();
  const std::string key = hash_of_parts({"scripts", sources.fingerprint()});
  std::optional<fs::path> folder = cache_.find(key);
  if (!folder) {
    TemporaryFolder draft = cache_.draft(key);
    fs::copy(sources.root, draft.path(), fs::copy_options::recursive);
    for (const char* script : {"build", "run"}) {
      std::error_code absent;  // Zip files lose the permission.
      fs::permissions(draft.path() / script, fs::perms::owner_all, fs::perm_options::add, absent);
    }
    if (const fs::path script = draft.path() / "build"; fs::exists(script)) {
      if (auto errors = run_compiler({{script}}, draft.path())) return {.errors = *errors};
    }
    if (!is_executable(draft.path() / "run")) return {.errors = "its build script made no 'run'"};
    folder = cache_.publish(key, draft, {}, started_ns);
  }
  return {Program{{{*folder / "run"}, sanitizer_settings()}}};
}

void Toolchain::precompile_headers() {
  const std::scoped_lock lock(mutex_);
  for (const PrecompiledHeader& header : std::exchange(wanted_headers_, {})) {
    try {
      header.make_in_background();
    } catch (const std::runtime_error&) {
      // The next compile is only slower without it.
    }
  }
}

}  // namespace judge
