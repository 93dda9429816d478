#pragma once

#include <cstdlib>
#include <optional>
#include <string>

#include "base/file_text.hpp"

namespace judge {

// Nothing if it is unset or empty.
inline std::optional<std::string> environment_variable(const char* name) {
  const char* value = std::getenv(name);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return value;
}

inline fs::path home_folder() {
  return environment_variable("HOME").value_or("/nonexistent");
}

}  // namespace judge
