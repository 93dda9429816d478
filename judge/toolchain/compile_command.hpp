#pragma once

#include <string>

#include "execution/execution.hpp"
#include "toolchain/sources.hpp"
#include "toolchain/tools.hpp"

namespace judge {

// Fills in a language's commands for one program. A word is never split or expanded further.
class CompileCommand {
 public:
  CompileCommand(const Sources& sources, const Words& flags, bool debug, const ToolFinder& tools);

  bool instrumented() const { return instrumented_; }
  Words static_flags() const { return instrumented_ ? Words() : sources_.language->static_flags; }

  // The files besides the sources that the compiler may read without reporting it.
  std::vector<fs::path> unreported_inputs() const;
  // Covers those, the sources, their local headers, the flags and the compiler.
  std::string cache_key() const;

  // The command that builds into the folder, after putting there what it needs.
  Command prepare(const fs::path& folder) const;

  // The compiler's words, with the user's files in place of the copies that were prepared.
  std::string with_users_paths(std::string said, const fs::path& folder) const;
  // Without the files, and without what only finds headers or links.
  Command for_header() const;

  Words run_words(const fs::path& folder) const;

 private:
  Words fill(const Words& pattern, const fs::path& folder, const Words& files) const;
  bool starts_by_class() const;

  const Sources& sources_;
  ToolFinder tools_;
  Words words_;  // With the flags filled in, but not yet the files.
  bool has_relative_flags_;
  bool instrumented_;
};

}  // namespace judge
