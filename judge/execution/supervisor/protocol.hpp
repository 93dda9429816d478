#pragma once

// What the judge and a supervisor say to each other, a packet at a time. Both come from one
// build, so the structures travel as they are.

#include <cstddef>

#include "execution/processor_counter.hpp"
#include "model/limits.hpp"

namespace judge::supervisor {

constexpr int channel = 0;  // The supervisor's descriptor for the socket.
constexpr std::size_t max_packet = 128 << 10;

// The other descriptors of one in a sandbox.
constexpr int own_image = 3;
constexpr int outer_folder = 4;   // What the job's own folder is filled from, and copied back to.
constexpr int first_capture = 5;  // These it passes on to the program.

// A request to start comes with standard input, output and error as descriptors, and is followed
// by strings that end in NUL: the folder, its destination, the words, the variables that
// override the user's, and those that do not.
struct Request {
  enum class Kind { start, stop };

  Kind kind = Kind::start;
  Limits limits;
  std::size_t word_count = 0;
  std::size_t override_count = 0;  // These variables may differ between forks.
  // If the run is to be forked, this many of the words start the server, and the rest are
  // arguments.
  std::size_t server_words = 0;
  std::optional<CountedEvent> counted{};
  int core = -1;  // On which the runner waits, if it stays on one.
  bool has_wall_limit = true;
  bool returns_files = false;  // From a sandbox.
};

// A longer run would gain little from a fork, and is made afresh.
constexpr double longest_fork_seconds = 0.1;

// How a run through a fork server went.
enum class Forked {
  counts,
  doubtful,  // It crashed or came near a limit.
  lost,      // The server did not start, or had to be ended.
};

struct Reply {
  int start_error = 0;  // An errno, if the program never ran.
  Usage usage;
  Stop stop = Stop::none;
  int wait_status = 0;
  bool left_no_trace = false;  // In a sandbox, which can then serve that program again.
  Forked forked = Forked::counts;
};

}  // namespace judge::supervisor
