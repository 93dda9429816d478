#pragma once

#include "base/file_text.hpp"
#include "formats/zip/unpack.hpp"
#include "model/problem.hpp"
#include "toolchain/cache.hpp"

namespace judge {

// A zip's contents, in a folder of its name in the cache. If it holds just one folder, that one.
fs::path unpacked(const fs::path& zip, const Cache& cache, OutwardLinks links,
                  std::int64_t most_bytes = 4096 * mib);

// The zip that the problem came from; empty if there is none.
fs::path zip_of(const Problem& problem);

// The text, with the zip's own path in place of the folder that it is unpacked in.
std::string as_in_zip(const std::string& text, const fs::path& folder, const fs::path& zip);

}  // namespace judge
