#pragma once

#include <map>
#include <string>

#include "base/file_text.hpp"

namespace judge {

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
