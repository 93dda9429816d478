#pragma once

#include <array>
#include <vector>

#include "execution/core_pin.hpp"
#include "execution/supervisor/protocol.hpp"

namespace judge::supervisor {

struct Launch {
  Limits limits;
  std::array<int, stream_count> streams{};
  CorePin* pin = nullptr;  // The supervisor's own. The program may use every core.
  const char* folder = nullptr;
  const char* own_folder = nullptr;  // Set in a sandbox, whose process 1 the supervisor then is.
  std::vector<char*> words;          // Ends with a null, as execve wants.
  std::vector<char*> environment;    // Likewise.
  bool has_wall_limit = true;
  bool in_background = false;  // At the lowest priority, and whether or not the judge lives.
};

// Descriptors that become readable when something happens below the supervisor.
struct Events {
  int child_ended;
  int huge_request;
};

// Runs the program until it ends or passes a limit, and leaves none of its descendants alive. It
// closes the streams.
Reply supervise(Launch launch, Events events);

}  // namespace judge::supervisor
