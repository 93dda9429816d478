#pragma once

#include <map>
#include <memory>
#include <vector>

#include "base/file_text.hpp"
#include "base/text.hpp"

namespace judge {

// What a program may read in the sandbox besides the system's own folders. All keep their paths,
// and the links on the way to them.
struct Sandbox {
  std::vector<fs::path> readable{};
  std::vector<fs::path> hidden{};   // Folders that seem empty, even if they lie in a readable one.
  std::vector<fs::path> folders{};  // They are there, if only empty.
  Words path_folders{};             // Come first in PATH.
  std::map<std::string, std::string> variables{};
  // Empty where not to get at other files is the rule, as in a class.
  std::string advice_if_missed{};

  void add(const Sandbox& other) {
    readable.insert(readable.end(), other.readable.begin(), other.readable.end());
    hidden.insert(hidden.end(), other.hidden.begin(), other.hidden.end());
    folders.insert(folders.end(), other.folders.begin(), other.folders.end());
    path_folders.insert(path_folders.end(), other.path_folders.begin(), other.path_folders.end());
    variables.insert(other.variables.begin(), other.variables.end());
  }
};

// Null for a program that runs with all of the user's rights.
using SandboxRef = std::shared_ptr<const Sandbox>;

}  // namespace judge
