#pragma once

#include <optional>
#include <string>

#include "base/file_text.hpp"

namespace judge {

fs::path config_folder();

// Below $XDG_CACHE_HOME or, for a user who cannot write there, the temporary folder.
fs::path cache_folder();

// Searches PATH, unless the name has a slash.
std::optional<fs::path> find_program(const std::string& name);

bool is_executable(const fs::path& file);

// The cores that this process may use.
int available_cores();

// The most stack that a program may be given, if the system caps it.
std::optional<std::int64_t> stack_ceiling_mib();

}  // namespace judge
