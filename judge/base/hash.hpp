#pragma once

#include <string>
#include <string_view>

#include "base/text.hpp"

namespace judge {

// XXH3, 128 bits, in hex: what `xxhsum -H2` prints.
std::string hash_of(std::string_view bytes);

// The hash of a list. It tells {"ab", "c"} from {"a", "bc"}.
std::string hash_of_parts(const Words& parts);

// In hex, for packages that keep such hashes.
std::string sha256_of(std::string_view bytes);

}  // namespace judge
