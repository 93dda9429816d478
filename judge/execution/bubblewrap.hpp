#pragma once

#include <cstdint>

#include "execution/sandbox.hpp"

namespace judge {

struct SandboxFolders {
  fs::path own;      // Starts empty, and lives in memory.
  fs::path current;  // Is there, if only as an empty folder.
  std::int64_t own_bytes;
  std::int64_t temporary_bytes;  // For /tmp, and as much again for /dev/shm.
};

// The command line of bubblewrap, up to the program that it is to start as process 1.
Words bubblewrap_words(const Sandbox& sandbox, const SandboxFolders& folders);

// Whether every sandbox shows it.
bool is_system_path(const fs::path& path);

// For an error: why the sandbox did not start, from what bubblewrap said, and what to do.
std::string sandbox_failure(std::string_view said);

}  // namespace judge
