#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "toolchain/cache.hpp"
#include "toolchain/language.hpp"
#include "toolchain/precompiled_header.hpp"
#include "toolchain/program.hpp"
#include "toolchain/sources.hpp"

namespace judge {

struct BuildOptions {
  Words flags;
  bool debug = false;
};

// A program, or what the compiler had against it.
struct Build {
  std::optional<Program> program;
  std::string errors;
};

// Turns sources into programs, through the cache. Threads may share it.
class Toolchain {
 public:
  // `on_compile` hears of each source that is not in the cache.
  explicit Toolchain(std::function<void(const fs::path&)> on_compile = {});

  const Languages& languages() const { return languages_; }
  const Cache& cache() const { return cache_; }
  Sources sources_of(const fs::path& program, const Words& flags = {}) const {
    return find_sources(program, languages_, flags);
  }

  // Throws Unavailable if the language or its compiler is missing.
  Build build(const fs::path& source, const BuildOptions& options = {});

  // For checkers, generators and the like, whose compile errors are not a solution's fault.
  Program build_helper(const fs::path& source, std::string_view role);

  // The least program of a language, which shows whether it works and how long it takes to start.
  Build build_empty_program(const Language& language);

  // Starts on the headers that would have sped up this run's compiles. Call it once nothing is
  // being timed.
  void precompile_headers();

 private:
  Build build_in_language(const Sources& sources, const BuildOptions& options);
  Build build_with_scripts(const Sources& sources);
  std::optional<PrecompiledHeader> header_for(const Sources& sources, const Command& compile);

  std::function<void(const fs::path&)> on_compile_;
  Languages languages_;
  Cache cache_;
  std::mutex mutex_;
  std::vector<PrecompiledHeader> wanted_headers_;
};

}  // namespace judge
