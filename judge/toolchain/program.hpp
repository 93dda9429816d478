#pragma once

#include <cstdint>

#include "execution/execution.hpp"
#include "languages/language.hpp"
#include "model/limits.hpp"

namespace judge {

// Something that is ready to run.
struct Program {
  Command pattern;  // May hold {memory} and {stack}.
  std::int64_t runtime_memory_mib = 0;
  bool instrumented = false;
  Words sources{};                     // To find in the report of a crash.
  std::vector<StagedFile> files{};     // It expects them in its working folder.
  const Language* language = nullptr;  // The toolchain owns it.
  std::vector<Renaming> renamed{};     // Such a report has the names of these copies.
  std::string start{};                 // The class that it starts from, if its language has those.
  std::optional<Call> call{};          // If it is a function, which the judge's driver calls.
  std::optional<double> most_seconds{};  // If it is to be stopped before the time limit.

  Command command(const Limits& limits) const;

  // The limits to hold it to, with room for its runtime or its sanitizers.
  Limits allowed(Limits limits) const;

  Job job(const Words& arguments, const Limits& limits, Streams streams = {}) const {
    return {command(limits).with(arguments), allowed(limits), streams, files};
  }
};

}  // namespace judge
