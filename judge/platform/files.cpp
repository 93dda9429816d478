#include "platform/files.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <cstdlib>

#include "base/environment.hpp"
#include "base/error.hpp"
#include "base/hash.hpp"
#include "platform/interrupt.hpp"
#include "platform/remove_tree.hpp"

namespace judge {
namespace {

std::int64_t nanoseconds(const timespec& time) {
  return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

}  // namespace

std::string file_stamp(const std::string& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) return {};
  return fmt::format("{}-{}-{}", status.st_size, status.st_ino, nanoseconds(status.st_ctim));
}

std::string birth_stamp(const fs::path& folder) {
  struct statx status {};
  if (statx(AT_FDCWD, folder.c_str(), 0, STATX_INO | STATX_BTIME, &status) != 0) return {};
  return fmt::format("{}-{}.{}", +status.stx_ino, +status.stx_btime.tv_sec,
                     +status.stx_btime.tv_nsec);
}

std::string content_stamp(const fs::path& file) {
  std::error_code no_ordinary_file;
  const std::uintmax_t size = fs::file_size(file, no_ordinary_file);
  return no_ordinary_file || size > max_text_bytes ? file_stamp(file)
                                                   : hash_of(read_start(file, size));
}

std::optional<std::int64_t> changed_at_ns(const fs::path& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) return std::nullopt;
  return nanoseconds(status.st_ctim);
}

std::int64_t now_ns() {
  return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

fs::path temporary_root() {
  return full_path(environment_variable("TMPDIR").value_or("/tmp"));
}

TemporaryFolder::TemporaryFolder(const fs::path& prefix) {
  std::string name = prefix.string() + "XXXXXX";
  if (mkdtemp(name.data()) == nullptr) {
    throw_system_error("create a folder in " + prefix.parent_path().string());
  }
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  if (!released_) remove_tree(path_.c_str());
}

Descriptor lock_folder(const fs::path& folder) {
  Descriptor lock = open_for_reading(folder);
  while (flock(lock.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    InterruptibleWait().sleep(20);
  }
  return lock;
}

}  // namespace judge
