#pragma once

#include <array>

#include "base/file_text.hpp"
#include "platform/files.hpp"

namespace judge {

// The folders in which one runner's jobs run. Two take turns, so that one can be emptied while a
// job runs in the other. Each has a parent of its own, so that ../x reaches no later job.
class Scratch {
 public:
  Scratch();

  const fs::path& home() const { return home_.path(); }
  // Where the next job will run.
  const fs::path& next() const { return folders_.at(next_); }
  // Empties that folder. It saves time to call this while the current job runs.
  void prepare_next();
  void doubt_next() { next_is_ready_ = false; }
  // The next folder, empty. What the previous job left stays until prepare_next.
  const fs::path& take_next();
  // Makes the folder that was last taken the next one again, for a job that is to be repeated.
  void give_back();

 private:
  TemporaryFolder home_;
  std::array<fs::path, 2> folders_;
  std::size_t next_ = 0;
  bool next_is_ready_ = false;
};

}  // namespace judge
