#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "base/file_text.hpp"

namespace judge {

// By its extension: .zip or .kpp.
bool is_zip(const fs::path& file);

// What becomes of a link that points outside the archive. A program may do without it, as it does
// without the links of a virtual environment, so there it is made to lead nowhere.
enum class OutwardLinks { refused, broken };

// Where the entries go, by their paths in the archive. A file comes in pieces, and at least one.
struct ZipDestination {
  fs::path folder;
  std::function<void(const fs::path&)> make_folder;
  std::function<void(const fs::path&, std::string_view piece)> append;
  std::function<void(const fs::path&)> make_executable;
  std::function<void(const fs::path&, const std::string& target)> make_link;
  OutwardLinks outward_links;
};

// Unpacks it into the empty folder. Before anything is written, it refuses an archive that has an
// entry that points outside or lies over 64 folders deep, more than 200,000 entries, or more than
// `most_bytes`.
void unpack_zip(const fs::path& zip, const ZipDestination& destination, std::int64_t most_bytes);

struct PackedFile {
  std::string text{};
  fs::path source{};  // In place of the text, for a file that may be large.
  bool is_executable = false;
};

// By their names in the archive.
using PackedFiles = std::map<std::string, PackedFile>;

void pack_zip(const fs::path& zip, const PackedFiles& files);

// An error if the file exists and is not an archive that pack_zip wrote.
void require_own_zip(const fs::path& zip);

}  // namespace judge
