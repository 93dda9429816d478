#pragma once

#include "base/file_text.hpp"
#include "toolchain/cache.hpp"

namespace judge {

// A zip's contents, in a folder of its name in the cache. If it holds just one folder, that one.
fs::path unpacked(const fs::path& zip, const Cache& cache, std::int64_t most_bytes = 4096 * mib);

}  // namespace judge
