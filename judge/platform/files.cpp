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

[[noreturn]] void abandon_draft(const fs::path& draft, const fs::path& file) {
  const int cause = errno;
  unlink(draft.c_str());
  errno = cause;
  throw_system_error("write " + shown_path(file));
}

// Hidden and beside the file, so that nothing lists it and a rename puts it in place.
fs::path write_draft(const fs::path& file, std::string_view content) {
  std::error_code reported_by_open;
  fs::create_directories(file.parent_path(), reported_by_open);
  fs::path draft = file.parent_path() / fmt::format(".draft-{}-{}", gettid(), now_ns());
  const Descriptor target(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!target.is_open() || !write_all(target, content)) abandon_draft(draft, file);
  return draft;
}

}  // namespace

void replace_file(const fs::path& file, std::string_view content) {
  const fs::path draft = write_draft(file, content);
  if (rename(draft.c_str(), file.c_str()) != 0) abandon_draft(draft, file);
}

bool create_file(const fs::path& file, std::string_view content) {
  const fs::path draft = write_draft(file, content);
  if (renameat2(AT_FDCWD, draft.c_str(), AT_FDCWD, file.c_str(), RENAME_NOREPLACE) == 0) {
    return true;
  }
  // Network and Windows file systems lack the flag, so there we look first.
  if (errno == EEXIST || fs::exists(fs::symlink_status(file))) {
    unlink(draft.c_str());
    return false;
  }
  if (rename(draft.c_str(), file.c_str()) != 0) abandon_draft(draft, file);
  return true;
}

std::string file_stamp(const std::string& file) {
  struct stat status {};
  if (stat(file.c_str(), &status) != 0) return {};
  return fmt::format("{}-{}-{}", status.st_size, status.st_ino, nanoseconds(status.st_ctim));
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
