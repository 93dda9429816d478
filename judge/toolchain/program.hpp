#pragma once

#include <cstdint>

#include "execution/execution.hpp"
#include "execution/job.hpp"
#include "model/limits.hpp"

namespace judge {

// Something that is ready to run.
struct Program {
  Command pattern;  // May hold {memory} and {stack}.
  std::int64_t runtime_memory_mib = 0;
  bool instrumented = false;
  std::vector<std::string> sources{};  // To find in the report of a crash.
  std::vector<StagedFile> files{};     // It expects them in its working folder.

  Command command(const Limits& limits) const;

  // The limits to hold it to, with room for its runtime or its sanitizers.
  Limits allowed(Limits limits) const;
};

}  // namespace judge
