#include "execution/supervisor/supervisor.hpp"

#include <fcntl.h>
#include <sys/msg.h>
#include <sys/sendfile.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "execution/supervisor/protocol.hpp"
#include "platform/remove_tree.hpp"

namespace judge::supervisor {
namespace {

int open_folder(int parent, const char* name) {
  return openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
}

class TreeCopier {
 public:
  explicit TreeCopier(const char* own_folder) {
    struct statfs status {};
    statfs(own_folder, &status);
    room_ = static_cast<std::int64_t>(status.f_blocks) * status.f_bsize;
  }

  // Closes both folders.
  bool copy(int from, int to, int depth = 0) {
    constexpr int deepest = 64;
    bool is_whole = from >= 0 && to >= 0 && depth < deepest;
    for_each_entry(fdopendir(from), [&](const char* name) {
      is_whole = is_whole && copy_entry(from, to, name, depth);
    });
    close(to);
    return is_whole;
  }

 private:
  bool copy_entry(int from, int to, const char* name, int depth) {
    constexpr int entry_bytes = 4096;
    struct stat status {};
    // A file with holes takes no room until it is copied.
    if (fstatat(from, name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
        (room_ -= std::max<off_t>(status.st_size, entry_bytes)) < 0) {
      return false;
    }
    if (S_ISLNK(status.st_mode)) return copy_link(from, to, name);
    if (!S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode)) return true;
    const mode_t mode = S_ISDIR(status.st_mode) || (status.st_mode & S_IXUSR) != 0 ? 0755 : 0644;
    const bool is_locked = (status.st_mode & mode & S_IRWXU) != (mode & S_IRWXU);
    if (is_locked && fchmodat(from, name, mode, 0) != 0) return false;
    if (S_ISDIR(status.st_mode)) {
      return mkdirat(to, name, mode) == 0 &&
             copy(open_folder(from, name), open_folder(to, name), depth + 1);
    }
    const int source = openat(from, name, O_RDONLY | O_CLOEXEC);
    const int target = openat(to, name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    ssize_t count = 1;
    while (count > 0) count = sendfile(target, source, nullptr, 1 << 30);
    close(source);
    close(target);
    return count == 0;
  }

  // Outside, any other link could lead the judge to a file that the job may not read.
  static bool copy_link(int from, int to, const char* name) {
    std::array<char, 4096> text{};
    if (readlinkat(from, name, text.data(), text.size() - 1) <= 0) return false;
    const std::string_view target = text.data();
    if (target.starts_with('/') || target.find("..") != std::string_view::npos) return true;
    return symlinkat(text.data(), to, name) == 0;
  }

  std::int64_t room_;
};

}  // namespace

bool copy_in(const char* own_folder) {
  return TreeCopier(own_folder)
      .copy(open_folder(outer_folder, "."), open_folder(AT_FDCWD, own_folder));
}

bool copy_out(const char* own_folder) {
  for_each_entry(fdopendir(open_folder(outer_folder, ".")),
                 [](const char* name) { remove_tree(name, outer_folder); });
  chmod(own_folder, S_IRWXU);
  return TreeCopier(own_folder)
      .copy(open_folder(AT_FDCWD, own_folder), open_folder(outer_folder, "."));
}

void copy_out_names(const char* own_folder) {
  int most = 8;
  for_each_entry(fdopendir(open_folder(AT_FDCWD, own_folder)), [&](const char* name) {
    if (most-- > 0) mknodat(outer_folder, name, S_IFREG | S_IRUSR | S_IWUSR, 0);
  });
}

bool has_filled_a_folder(const char* own_folder) {
  return std::ranges::any_of(std::array{own_folder, "/tmp", "/dev/shm"}, [](const char* folder) {
    struct statfs status {};
    return statfs(folder, &status) == 0 && status.f_bavail == 0;
  });
}

std::int64_t system_v_kib() {
  // The kernel fills in a smaller structure than the one that these calls are declared with.
  union {
    shmid_ds declared;
    shm_info totals;
  } segments{};
  union {
    msqid_ds declared;
    msginfo totals;
  } queues{};
  shmctl(0, SHM_INFO, &segments.declared);
  msgctl(0, MSG_INFO, &queues.declared);
  return static_cast<std::int64_t>(segments.totals.shm_rss) * (sysconf(_SC_PAGESIZE) / 1024) +
         queues.totals.msgtql / 1024;
}

std::vector<std::int64_t> traces(const char* own_folder) {
  std::vector<std::int64_t> all;
  for (const char* folder : {own_folder, "/tmp", "/dev/shm"}) {
    struct statfs room {};
    struct stat status {};
    statfs(folder, &room);
    stat(folder, &status);
    all.insert(all.end(),
               {static_cast<std::int64_t>(room.f_ffree), static_cast<std::int64_t>(room.f_bfree),
                status.st_mode, status.st_ctim.tv_sec, status.st_ctim.tv_nsec});
  }
  for (const char* list : {"/proc/sysvipc/shm", "/proc/sysvipc/msg", "/proc/sysvipc/sem"}) {
    std::array<char, 1024> text;
    const int file = open(list, O_RDONLY | O_CLOEXEC);
    all.push_back(read(file, text.data(), text.size()));
    close(file);
  }
  return all;
}

}  // namespace judge::supervisor
