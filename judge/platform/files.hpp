#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/file_text.hpp"
#include "platform/descriptor.hpp"

namespace judge {

// Differs whenever the file has been written or replaced. Empty if there is no such file.
std::string file_stamp(const std::string& file);

// Stays the same while a folder's files change, and differs for a later folder of that name.
std::string birth_stamp(const fs::path& folder);

// Like a stamp, but the same for the same content, unless the file is too large to hash quickly.
std::string content_stamp(const fs::path& file);
// When the file last changed, in the nanoseconds of now_ns. No program can set this time.
std::optional<std::int64_t> changed_at_ns(const fs::path& file);
std::int64_t now_ns();

fs::path temporary_root();

// A new, empty folder that is removed with this object, unless it is released.
class TemporaryFolder {
 public:
  explicit TemporaryFolder(const fs::path& prefix = temporary_root() / "judge-");
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder();

  const fs::path& path() const { return path_; }
  void release() { released_ = true; }

 private:
  fs::path path_;
  bool released_ = false;
};

// Makes other judges wait for as long as the descriptor is open.
Descriptor lock_folder(const fs::path& folder);

}  // namespace judge
