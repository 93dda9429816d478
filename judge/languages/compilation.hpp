#pragma once

#include <string>
#include <vector>

#include "execution/capture.hpp"
#include "execution/execution.hpp"
#include "languages/sources.hpp"
#include "model/limits.hpp"

namespace judge {

constexpr Limits compiler_limits{.cpu_seconds = 60, .memory_mib = 4096, .output_bytes = 1024 * mib};

struct Compiled {
  bool failed = false;
  std::string said;
  bool was_stopped = false;     // By a limit or a signal.
  bool shows_warnings = false;  // What it said is for the user even if it succeeded.
  Paths read{};                 // A file that it looked for in vain may be among them.
  std::string start{};          // What {class} stands for in the command that runs the program.
};

// One build of a program, as its language gets it.
struct Compilation {
  const Sources& sources;
  Words words;      // The compile command, with its flags but not yet its files.
  fs::path folder;  // To build into.
  fs::path working_folder;
  SandboxRef sandbox;

  // Fills in the command and runs it. `defaults` are NAME=VALUE, for names that the user has not
  // set.
  Compiled run(const Words& command, const Words& defaults = {}) const;

  // What another tool prints, run in the same way. If it fails, the program is Unavailable.
  std::string ask(const Words& command, const Words& defaults = {}) const;

  // A copy of one of the compiled files, for a compiler that cannot take it under its own name.
  // `prefix` joins its first line, so that the lines keep their numbers.
  fs::path copy_as(std::size_t index, const std::string& name, std::string_view prefix = {}) const;

  // It holds the language's driver files, if the sources have a call.
  fs::path driver_folder() const { return folder / "driver"; }
};

struct Renaming {
  fs::path copy;
  fs::path source;
};

// The copies that a build has made in this folder.
std::vector<Renaming> renamed_sources(const Sources& sources, const fs::path& folder);

// Puts the list in place of the placeholder, and says whether there was one.
bool splice(Words& words, std::string_view placeholder, const Words& list);

// With the placeholders for files filled in. A word is never split or expanded further.
Words filled(Words words, const Sources& sources, const fs::path& folder);

// Runs a compiler or a build script in `folder`, to write into `draft`. A failure that is the
// machine's fault is an error.
Compiled run_compiler(const Command& command, const fs::path& folder, const fs::path& draft,
                      const Limits& limits = compiler_limits, const Capture* printed = nullptr);

// Whether a linker says that.
bool misses_library(std::string_view said);

// With the paths below the current folder made relative.
std::string from_current_folder(const std::string& said);

// The prerequisites in a file that a compiler wrote for make, while it ran in the folder.
Paths read_dependencies(const fs::path& file, const fs::path& folder);

}  // namespace judge
