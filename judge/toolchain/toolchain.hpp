#pragma once

#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/observer.hpp"
#include "execution/worker_pool.hpp"
#include "languages/languages.hpp"
#include "toolchain/cache.hpp"
#include "toolchain/compile_command.hpp"
#include "toolchain/precompiled_header.hpp"
#include "toolchain/program.hpp"
#include "toolchain/sandbox_policy.hpp"
#include "toolchain/tools.hpp"
#include "toolchain/trust.hpp"

namespace judge {

fs::path settings_file();

// What the user's settings.yaml says, over the defaults.
struct UserSettings {
  Languages languages;
  bool sandboxes_strangers = true;
};

UserSettings read_settings();

struct BuildOptions {
  Words flags;
  bool debug = false;
  fs::path folder{};  // Where the compiler runs, if not in the current folder.
  Reach reach = Reach::nearby;
  bool shows_progress = true;
  Strangers strangers{};  // Besides those of the program itself.
  // Nobody wrote it, so it goes in the sandbox if there is one, and need not compile.
  bool is_mutant = false;
};

// A program, or what the compiler had against it.
struct Build {
  std::optional<Program> program;
  std::string errors;
  std::string warnings{};
};

// Differs whenever one of its files does.
std::string fingerprint_of(const Driver& driver);

// Turns sources into programs, through the cache. Threads may share it.
class Toolchain {
 public:
  explicit Toolchain(Observer& observer, Sandboxing sandboxing = Sandboxing::strangers)
      : Toolchain(observer, sandboxing, read_settings()) {}

  const Languages& languages() const { return languages_; }
  const Cache& cache() const { return cache_; }
  Observer& observer() const { return observer_; }
  SandboxPolicy& sandbox_policy() { return sandbox_policy_; }
  bool sandboxes(const Strangers& strangers) const { return gate_.wants(strangers); }
  bool sandboxes_mutants() { return gate_.is_open(); }
  Sources sources_of(const fs::path& program, const Words& flags = {}) const {
    return sources_of(ProgramSpec{.source = program, .flags = flags});
  }
  Sources sources_of(const ProgramSpec& program) const {
    return find_sources(program, languages_, tools_for(program.strangers));
  }
  InstalledTools tools_for(const Strangers& strangers) const {
    return {cache_, sandboxes(strangers)};
  }

  // The files outside a program's own file or folder that its language knows it to use.
  Paths imports_of(const ProgramSpec& program) const;

  // The files that could change what the program does.
  Paths inputs_of(const ProgramSpec& program) const;
  Paths inputs_of(const fs::path& program, const Words& flags = {}) const {
    return inputs_of(ProgramSpec{.source = program, .flags = flags});
  }

  // Changes whenever what a package's program does could change. It may open any file of its folder
  // but the `unread` ones, unless its language has headers: then only those count.
  std::string fingerprint(const ProgramSpec& program, const Paths& unread = {}) const;

  // For a caller that is to copy a program's files: an error unless its sandbox would show them.
  void require_visible(const Sources& sources, const BuildOptions& options) const;

  // Throws Unavailable if the language or its compiler is missing.
  Build build(const fs::path& source, const BuildOptions& options = {}) {
    return build_solution({source}, options);
  }
  Build build_solution(ProgramSpec spec, BuildOptions options = {});

  // For checkers, generators and the like, whose compile errors are not a solution's fault.
  Program build_helper(const ProgramSpec& spec, std::string_view role,
                       Reach reach = Reach::problem);

  // The least program of a language, which shows whether it works and how long it takes to start.
  Build build_empty_program(const Language& language);

  // Starts on the headers that would have sped up this run's compiles. Call it once nothing is
  // being timed.
  void precompile_headers();

  // Makes, here and now, the headers that several of these programs would each compile.
  void precompile_shared_headers(const Paths& programs, const BuildOptions& options,
                                 WorkerPool& workers);

 private:
  Toolchain(Observer& observer, Sandboxing sandboxing, UserSettings settings);

  Build build_with_driver(const ProgramSpec& spec, const BuildOptions& options);
  ProgramSpec joined_with_driver(ProgramSpec spec, Reach reach) const;
  Build build(Sources sources, BuildOptions options);
  Build build_as_its_kind(const Sources& sources, const BuildOptions& options,
                          const SandboxRef& sandbox);
  Build build_in_sandbox(const Sources& sources, const BuildOptions& options);
  VisibleFiles visible_files_of(const Sources& sources, const BuildOptions& options) const;
  void name_unused(const Sources& sources, const BuildOptions& options) const;
  Build build_in_language(const Sources& sources, const BuildOptions& options,
                          const SandboxRef& sandbox);
  Compiled compile(Compilation compilation, const CompileCommand& command,
                   const Strangers& strangers);
  Command command_to_run(Words words, const SandboxRef& sandbox) const;
  Build build_with_scripts(const Sources& sources, const SandboxRef& sandbox);
  std::optional<PrecompiledHeader> header_for(const Sources& sources, const Command& compile,
                                              const Strangers& strangers);

  Observer& observer_;
  Languages languages_;
  Cache cache_;
  SandboxGate gate_;
  SandboxPolicy sandbox_policy_;
  std::mutex mutex_;
  std::vector<PrecompiledHeader> wanted_headers_;
};

}  // namespace judge
