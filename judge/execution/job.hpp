#pragma once

#include <string>
#include <vector>

#include "base/file_text.hpp"
#include "execution/execution.hpp"
#include "model/limits.hpp"
#include "platform/descriptor.hpp"

namespace judge {

struct Streams {
  const Descriptor* input = nullptr;   // Empty if null.
  const Descriptor* output = nullptr;  // Joins standard error if null.
  const Descriptor* errors = nullptr;  // Goes to Execution::errors if null.
};

struct StagedFile {
  fs::path source;     // A file, or a folder with all that it holds.
  std::string name{};  // What its copy is called. A folder without one is copied as its contents.
};

struct Job {
  Command command;
  Limits limits;
  Streams streams{};
  std::vector<StagedFile> in{};  // Copied into its folder before it starts.
  Words out{};                   // The files that it may leave there, for Execution::files.
  fs::path folder{};             // An empty scratch folder, unless this names another.
  bool has_wall_limit = true;  // Without one, its output is a pipe and the caller keeps the clock.
  // In a sandbox, the one folder whose files it may change, if that is not its scratch folder.
  fs::path writable{};
};

}  // namespace judge
