#pragma once

#include <array>
#include <vector>

#include "execution/supervisor/protocol.hpp"

namespace judge::supervisor {

struct Launch {
  Limits limits;
  std::array<int, stream_count> streams{};
  const char* folder = nullptr;
  std::vector<char*> words;        // Ends with a null, as execve wants.
  std::vector<char*> environment;  // Likewise.
  bool in_background = false;      // At the lowest priority, and whether or not the judge lives.
};

// Runs the program until it ends or passes a limit, and leaves none of its descendants alive.
// `child_events` is a signalfd for SIGCHLD.
Reply supervise(const Launch& launch, int child_events);

}  // namespace judge::supervisor
