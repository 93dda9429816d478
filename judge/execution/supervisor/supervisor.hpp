#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "execution/core_pin.hpp"
#include "execution/supervisor/packets.hpp"
#include "execution/supervisor/protocol.hpp"

namespace judge::supervisor {

constexpr int look_interval_ms = 10;

// A request to start, with what came with it.
struct Launch : Request {
  StreamNumbers streams{};
  CorePin* pin = nullptr;            // The supervisor's own. The program may use every core.
  const char* own_folder = nullptr;  // Set in a sandbox, whose process 1 the supervisor then is.
  const char* folder = nullptr;
  const char* destination = nullptr;  // Where the folder goes after a run in the background.
  std::vector<char*> words;           // Ends with a null, as execve wants.
  std::vector<char*> environment;     // Likewise.
  int fork_channel = -1;              // For a fork server to keep.

  bool is_sandboxed() const { return own_folder != nullptr; }
  // It then runs at the lowest priority, and whether or not the judge lives.
  bool is_in_background() const { return *destination != '\0'; }
};

// Descriptors that become readable when something happens below the supervisor.
struct Events {
  int child_ended;
  int huge_request;
};

// Runs the program until it ends or passes a limit, and leaves none of its descendants alive. It
// closes the streams.
Reply supervise(Launch launch, Events events);

// A failure to start is never taken for the program's own exit: its errno comes back.
pid_t spawn(const Launch& launch, int& start_error);

bool wrote_too_much(const Launch& launch);

// `reap` gets the options for a wait, collects what has ended, and says whether others remain.
void kill_descendants(const std::function<bool(int options)>& reap);

// The kernel refuses a request for more memory than the machine has, and the program then crashes
// with a tiny peak. These let that be told from any other crash.

std::uint64_t machine_memory_bytes();

// From now on such a request by a descendant blocks, and makes the returned descriptor readable.
// Where the system cannot do that, it returns -1.
int trap_huge_requests();

// Whether the program's static arrays alone are such a request.
bool has_huge_image(const char* program);

// In a sandbox a job writes to a folder in memory, whose size bounds what it can write. That folder
// is filled from one outside, which the job never sees.

// Each says whether all could be copied. No more is copied than the folder inside can hold.
bool copy_in(const char* own_folder);
bool copy_out(const char* own_folder);

// Makes an empty file outside for each of the first few entries, so that a message can name them.
void copy_out_names(const char* own_folder);

// Whether that folder or a temporary one has no room left.
bool has_filled_a_folder(const char* own_folder);

// What the sandbox's System V segments and message queues hold, which needs no process to hold it.
std::int64_t system_v_kib();

// Differs once anything has been left in these folders, or among the System V objects.
std::vector<std::int64_t> traces(const char* own_folder);

}  // namespace judge::supervisor
