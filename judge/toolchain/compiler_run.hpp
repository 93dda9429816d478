#pragma once

#include <string>

#include "execution/execution.hpp"
#include "model/limits.hpp"

namespace judge {

constexpr Limits compiler_limits{.cpu_seconds = 60, .memory_mib = 4096, .output_bytes = 1024 * mib};

struct Compiled {
  bool failed = false;
  std::string said;
  bool was_stopped = false;  // By a limit or a signal.
};

// Runs a compiler or a build script in `folder`, to write into `draft`. A failure that is the
// machine's fault is an error.
Compiled run_compiler(const Command& command, const fs::path& folder, const fs::path& draft);

// With the paths below the current folder made relative.
std::string from_current_folder(const std::string& said);

}  // namespace judge
