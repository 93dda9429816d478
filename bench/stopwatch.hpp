#pragma once

// Times whole commands, with none of the judge's own machinery in the way.

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "measure/statistics.hpp"
#include "platform/files.hpp"
#include "platform/writable_folder.hpp"

namespace bench {

namespace fs = std::filesystem;
using judge::Words;

struct Ended {
  int status;
  std::int64_t peak_kib;
};

// A bare posix_spawn and wait.
Ended spawn(const Words& words, const std::string& input = "/dev/null",
            const std::string& output = "/dev/null");

// What the command prints. Any status but the expected one is an error.
std::string printed_by(const Words& words, int expected_status = 0);

// The median seconds of each piece of work. They take turns, so that noise falls on all alike.
std::vector<double> race(int rounds, const std::vector<std::function<void()>>& contenders);

// Makes the current folder a new, empty one, with a cache and settings of its own.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder() { fs::current_path(previous_); }

  static void write(const std::string& name, const std::string& content) {
    judge::WritableFolder::around(name).replace(judge::full_path(name), content);
  }

 private:
  fs::path previous_ = fs::current_path();
  judge::TemporaryFolder folder_;
};

// Runs the parts that the arguments name, or else all, each in a scratch folder of its own.
int run_parts(const Words& arguments, const std::map<std::string, void (*)()>& parts);

// Runs a benchmark program's work, and reports its failure.
int run_main(const std::function<int()>& work);

}  // namespace bench
