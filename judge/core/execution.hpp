#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace judge {

struct Command {
  std::vector<std::string> words;        // The program's full path, then its arguments.
  std::vector<std::string> environment;  // NAME=VALUE, for names that the user has not set.

  Command with(const std::vector<std::string>& arguments) const {
    Command longer = *this;
    longer.words.insert(longer.words.end(), arguments.begin(), arguments.end());
    return longer;
  }
};

struct Usage {
  double cpu_ms = 0;
  double wall_ms = 0;
  std::int64_t memory_kib = 0;
};

// Why a program was stopped before it ended by itself.
enum class Stop { none, cpu, wall, memory, huge_request, output, asked };

// What was measured of one run. Grading it is a separate step.
struct Execution {
  Usage usage;
  Stop stop = Stop::none;
  int exit_status = 0;
  int signal = 0;
  std::string errors;  // Standard error; only its start and end if it is long.

  std::map<std::string, std::string>
      files;  // The paths of those in Job::out that it left, until the next job.

  bool exited() const { return stop == Stop::none && signal == 0; }
  bool succeeded() const { return exited() && exit_status == 0; }
};

}  // namespace judge
