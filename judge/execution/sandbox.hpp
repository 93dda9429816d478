#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "base/file_text.hpp"
#include "base/text.hpp"

namespace judge {

// What a program may read in the sandbox besides the system's own folders. All keep their paths,
// and the links on the way to them.
struct Sandbox {
  Paths readable{};
  Paths hidden{};        // Folders that seem empty, even if they lie in a readable one.
  Paths folders{};       // They are there, if only empty.
  Words path_folders{};  // Come first in PATH.
  std::map<std::string, std::string> variables{};
  // Empty where not to get at other files is the rule, as in a class.
  std::string advice_if_missed{};

  void add(const Sandbox& other) {
    append(readable, other.readable);
    append(hidden, other.hidden);
    append(folders, other.folders);
    append(path_folders, other.path_folders);
    variables.insert(other.variables.begin(), other.variables.end());
  }
};

// Null for a program that runs with all of the user's rights.
using SandboxRef = std::shared_ptr<const Sandbox>;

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
