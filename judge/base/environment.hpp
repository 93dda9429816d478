#pragma once

#include <cstdlib>
#include <optional>
#include <sstream>
#include <string>

#include "base/file_text.hpp"

namespace judge {

// Nothing if it is unset or empty.
inline std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

// The folders of a variable such as PATH.
inline Paths path_list_variable(const char* name, const char* fallback = "") {
  Paths folders;
  std::istringstream list(environment_variable(name).value_or(fallback));
  for (std::string folder; std::getline(list, folder, ':');) folders.emplace_back(folder);
  return folders;
}

inline fs::path home_folder() {
  return environment_variable("HOME").value_or("/nonexistent");
}

}  // namespace judge
