#pragma once

#include <string>

#include "languages/language.hpp"
#include "toolchain/cache.hpp"

namespace judge {

// The installed compilers and interpreters, for one program.
class InstalledTools : public Tools {
 public:
  InstalledTools(const Cache& cache, bool is_for_sandbox)
      : cache_(cache), is_for_sandbox_(is_for_sandbox) {}

  // A tool's full path. For the stand-in of a version manager, that of the tool behind it, since
  // the stand-in would add its own time to every run.
  fs::path locate(const std::string& name) const;

  std::string ask(const Words& command) const override;
  std::string ask_about(const Words& command, const fs::path& file) const override;
  Paths ask_for_paths(const Words& command, const Paths& inputs) const override;

 private:
  const Cache& cache_;
  bool is_for_sandbox_;
};

// The command that compiles one program, and what its result depends on.
class CompileCommand {
 public:
  CompileCommand(const Sources& sources, bool debug, const InstalledTools& tools);

  // With the flags filled in, but not yet the files.
  const Words& words() const { return words_; }
  bool instrumented() const { return instrumented_; }
  Words static_flags() const { return instrumented_ ? Words() : sources_.language->static_flags; }

  // The files besides the sources that the compiler may read without reporting it.
  const Paths& unreported_inputs() const { return unreported_; }

  // Covers those, the sources, their local headers, the flags and the compiler.
  std::string cache_key() const;

  // Without what only finds headers or links.
  Command for_header() const;

 private:
  const Sources& sources_;
  Words words_;
  Paths unreported_;
  bool instrumented_;
};

}  // namespace judge
