#pragma once

#include <map>
#include <string>

#include "base/text.hpp"
#include "execution/sandbox.hpp"
#include "model/usage.hpp"

namespace judge {

struct Command {
  Words words;        // The program's full path, then its arguments.
  Words environment;  // NAME=VALUE, for names that the user has not set.
  SandboxRef sandbox{};
  Words overrides{};  // NAME=VALUE, in place of the user's.

  Command with(const Words& arguments) const {
    Command longer = *this;
    longer.words.insert(longer.words.end(), arguments.begin(), arguments.end());
    return longer;
  }
};

// What was measured of one run. Grading it is a separate step.
struct Execution {
  Usage usage;
  Stop stop = Stop::none;
  int exit_status = 0;
  int signal = 0;
  std::string errors;  // Standard error; only its start and end if it is long.

  std::map<std::string, std::string>
      files;  // The paths of those in Job::out that it left, until the next job.

  std::string folder;  // Its scratch folder, which stays as it is until the next job has started.

  std::string start_failure{};  // What it lacks, if its own code was never reached.

  bool exited() const { return stop == Stop::none && signal == 0; }
  bool succeeded() const { return exited() && exit_status == 0; }
};

}  // namespace judge
