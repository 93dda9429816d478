#pragma once

#include <string>

#include "base/file_text.hpp"
#include "toolchain/cache.hpp"

namespace judge {

struct ToolFinder {
  const Cache& cache;
  bool is_for_sandbox;

  // The full path of a compiler or an interpreter. For the shim of a version manager such as pyenv,
  // that of the interpreter behind it, since the shim would add its own time to every run.
  fs::path locate(const std::string& name) const;
};

// Changes when the tool does, or what a wrapper script or a version manager makes of it.
std::string tool_stamp(const fs::path& tool);

}  // namespace judge
