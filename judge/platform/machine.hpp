#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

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

// What a shell's ulimit can cap for the judge and for all that it starts.
enum class Resource { address_space, data, file_size, stack, cpu_time };
// Raises the soft limits that could change a verdict to the hard ones.
void lift_soft_limits();
// The hard limit in bytes or seconds, if there is one.
std::optional<std::int64_t> inherited_limit(Resource resource);
// "the inherited limit of 8 MiB on the stack (ulimit -s)".
std::string inherited_limit_text(Resource resource);

// Whether the system refuses a new file of that size there, for want of space or quota.
bool is_full(const fs::path& folder, std::int64_t bytes = 256 << 10);

// In ASCII: accents are dropped, and what has no Latin spelling becomes a question mark.
std::string transliterated(std::string_view utf8);

}  // namespace judge
