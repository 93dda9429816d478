#pragma once

#include <cstdint>

#include "base/file_text.hpp"

namespace judge {

// By its extension: .zip or .kpp.
bool is_zip(const fs::path& file);

// Unpacks it into the empty folder. Before anything is written, it refuses an archive that has an
// entry that points outside, more than 200,000 entries, or more than `most_bytes`.
void unpack_zip(const fs::path& zip, const fs::path& folder, std::int64_t most_bytes);

}  // namespace judge
