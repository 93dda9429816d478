#pragma once

#include <string>

#include "languages/language.hpp"
#include "toolchain/tools.hpp"

namespace judge {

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
