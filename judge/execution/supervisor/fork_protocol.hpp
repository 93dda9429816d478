#pragma once

// What a supervisor and a fork server say to each other. A fork server is a program that has
// started, but waits before the first of the user's code, and forks once for each run. Python's
// server repeats these facts.
//
// A request is one packet, with standard input, output and error as descriptors. It holds strings
// that end in NUL: the folder, as many arguments as the server was started with, and new values
// for the first variables of its environment. The server sends a Report once it is ready, and one
// after each run.

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace judge::fork_protocol {

constexpr int channel = 3;  // The server's descriptor for the socket.
constexpr std::size_t max_request = 16 << 10;

// It is the last variable of a program that is to serve, and no run sees it.
constexpr std::string_view mark = "JUDGE_FORK_SERVER=1";

struct Report {
  std::int64_t wait_status = 0;
  std::int64_t cpu_microseconds = 0;
  std::int64_t memory_kib = 0;
};

}  // namespace judge::fork_protocol
