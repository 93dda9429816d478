#include "platform/writable_folder.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstdio>

#include "base/error.hpp"
#include "platform/descriptor.hpp"
#include "platform/files.hpp"
#include "platform/remove_tree.hpp"

namespace judge {
namespace {

[[noreturn]] void throw_write_error(const fs::path& file, int cause = errno) {
  throw_system_error("write " + shown_path(file), cause);
}

fs::path without_links(const fs::path& path) {
  std::error_code failure;
  fs::path real = fs::weakly_canonical(path, failure);
  if (failure) throw_write_error(path, failure.value());
  return real;
}

// Makes the folder that the file is to be in, and returns the file.
fs::path with_parents(const fs::path& file) {
  std::error_code reported_by_the_write;
  fs::create_directories(file.parent_path(), reported_by_the_write);
  return file;
}

// A hidden file in `folder` that gets the new content, and is then renamed to `file`. A reader thus
// never sees half a file.
class Draft {
 public:
  Draft(const fs::path& file, const fs::path& folder)
      : file_(file), path_(folder / fmt::format(".draft-{}-{}", gettid(), now_ns())) {
    has_predecessor_ = stat(file.c_str(), &predecessor_) == 0;
    if (has_predecessor_ && !S_ISREG(predecessor_.st_mode)) {
      throw Error("cannot write {}: it is no ordinary file", shown_path(file));
    }
    // A rename would not mind that the user has protected the file.
    if (has_predecessor_ ? access(file.c_str(), W_OK) != 0 : errno != ENOENT) fail();
    descriptor_ = Descriptor(open(path_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                                  has_predecessor_ ? 0600 : 0666));
    if (!descriptor_.is_open()) fail();
  }
  explicit Draft(const fs::path& file) : Draft(with_parents(file), file.parent_path()) {}
  Draft(const Draft&) = delete;
  Draft& operator=(const Draft&) = delete;
  ~Draft() { unlink(path_.c_str()); }

  const fs::path& path() const { return path_; }

  void write(std::string_view content) const {
    if (!write_all(descriptor_, content)) fail();
  }

  void put_in_place() const {
    if (has_predecessor_) {
      // Only root can give a file away, and some file systems have neither owners nor modes.
      std::ignore = chown(path_.c_str(), predecessor_.st_uid, predecessor_.st_gid);
      std::ignore = chmod(path_.c_str(), predecessor_.st_mode & ACCESSPERMS);
    }
    if (rename(path_.c_str(), file_.c_str()) != 0) fail();
  }

  bool put_in_free_place() const {
    if (renameat2(AT_FDCWD, path_.c_str(), AT_FDCWD, file_.c_str(), RENAME_NOREPLACE) == 0) {
      return true;
    }
    // Network and Windows file systems lack the flag, so there we look first.
    if (errno == EEXIST || fs::exists(fs::symlink_status(file_))) return false;
    put_in_place();
    return true;
  }

 private:
  [[noreturn]] void fail() const { throw_write_error(file_); }

  fs::path file_;
  fs::path path_;
  struct stat predecessor_ {};
  bool has_predecessor_ = false;
  Descriptor descriptor_;
};

}  // namespace

WritableFolder::WritableFolder(const fs::path& folder)
    : named_(full_path(folder)), real_(without_links(named_)) {}

WritableFolder WritableFolder::around(const fs::path& file) {
  return WritableFolder(without_links(full_path(file)).parent_path());
}

WritableFolder WritableFolder::part(const fs::path& subfolder) const {
  WritableFolder smaller = *this;
  smaller.named_ = full_path(named_ / subfolder);
  smaller.real_ = inside(full_path(real_ / smaller.named_.lexically_relative(named_)), subfolder);
  return smaller;
}

void WritableFolder::replace(const fs::path& file, std::string_view content) const {
  const Draft draft(file_at(file));
  draft.write(content);
  draft.put_in_place();
}

void WritableFolder::replace_with(const fs::path& file,
                                  const std::function<void(const fs::path&)>& fill) const {
  const Draft draft(file_at(file));
  fill(draft.path());
  draft.put_in_place();
}

bool WritableFolder::create(const fs::path& file, std::string_view content) const {
  const fs::path real = entry_at(file);
  if (std::error_code absent; fs::exists(fs::symlink_status(real, absent))) return false;
  const Draft draft(real);
  draft.write(content);
  return draft.put_in_free_place();
}

void WritableFolder::append(const fs::path& file, std::string_view content) const {
  const fs::path real = with_parents(file_at(file));
  const Descriptor end(
      open(real.c_str(), O_WRONLY | O_APPEND | O_CREAT | O_NONBLOCK | O_CLOEXEC, 0666));
  if (!end.is_open() || !write_all(end, content)) throw_write_error(real);
}

void WritableFolder::require_writable(const fs::path& file) const {
  const fs::path real = file_at(file);
  fs::path folder = real.parent_path();
  while (!fs::exists(fs::symlink_status(folder))) folder = folder.parent_path();
  const Draft trial(real, folder);
}

bool WritableFolder::make_folder(const fs::path& folder) const {
  const fs::path real = with_parents(file_at(folder));
  if (mkdir(real.c_str(), ACCESSPERMS) == 0) return true;
  if (errno != EEXIST || !fs::is_directory(real)) throw_write_error(real);
  return false;
}

void WritableFolder::make_link(const fs::path& link, const std::string& target) const {
  const fs::path real = with_parents(entry_at(link));
  if (symlink(target.c_str(), real.c_str()) != 0) throw_write_error(real);
}

void WritableFolder::make_executable(const fs::path& file) const {
  fs::permissions(file_at(file), fs::perms::owner_all, fs::perm_options::add);
}

void WritableFolder::copy_in(const fs::path& source, const fs::path& destination) const {
  const auto copy_file = [&](const fs::path& from, const fs::path& to) {
    fs::copy_file(from, file_at(to), fs::copy_options::overwrite_existing);
  };
  if (!fs::is_directory(source)) {
    const bool goes_into = fs::is_directory(named_ / destination);
    return copy_file(source, goes_into ? destination / source.filename() : destination);
  }
  make_folder(destination);
  walk_folder(source, Hidden::included,
              [&](const fs::directory_entry& entry, const std::string& name) {
                if (entry.is_directory()) {
                  make_folder(destination / name);
                } else if (entry.exists()) {
                  copy_file(entry, destination / name);
                }
              });
}

bool WritableFolder::move(const fs::path& from, const fs::path& to) const {
  return rename(entry_at(from).c_str(), entry_at(to).c_str()) == 0;
}

bool WritableFolder::remove(const fs::path& path) const {
  const fs::path real = entry_at(path);
  std::error_code absent;
  const bool was_there = fs::exists(fs::symlink_status(real, absent));
  remove_tree(real.c_str());
  return was_there && !fs::exists(fs::symlink_status(real, absent));
}

fs::path WritableFolder::inside(const fs::path& real, const fs::path& path) const {
  if (lies_in(real, real_)) return real;
  throw Error("cannot change {}: it leads to {}, which is outside {}", shown_path(named_ / path),
              shown_path(real), shown_path(named_));
}

// If the path ends in a link, this is the link itself.
fs::path WritableFolder::entry_at(const fs::path& path) const {
  const fs::path full = full_path(named_ / path);
  return inside(without_links(full.parent_path()) / full.filename(), path);
}

fs::path WritableFolder::file_at(const fs::path& path) const {
  fs::path real = inside(without_links(full_path(named_ / path)), path);
  if (std::error_code absent; fs::is_symlink(real, absent)) {
    throw Error("cannot write {}: it is a link that leads nowhere", shown_path(real));
  }
  return real;
}

}  // namespace judge
