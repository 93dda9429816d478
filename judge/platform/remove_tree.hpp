#pragma once

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <string_view>
#include <tuple>

namespace judge {

// Calls `visit` with the name of each entry, and closes the folder.
template <class Visit>
void for_each_entry(DIR* folder, const Visit& visit) {
  if (folder == nullptr) return;
  while (const dirent* entry = readdir(folder)) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") visit(entry->d_name);
  }
  closedir(folder);
}

// Unlike std::filesystem::remove_all, this gets into folders that a program has locked, and adds
// next to nothing to the supervisor's size.
inline void remove_tree(const char* name, int parent = AT_FDCWD) {
  if (unlinkat(parent, name, 0) == 0 || errno != EISDIR) return;
  // Someone else's folder cannot be unlocked, and may be open all the same.
  std::ignore = fchmodat(parent, name, S_IRWXU, 0);
  const int folder = openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
  for_each_entry(fdopendir(folder), [&](const char* entry) { remove_tree(entry, folder); });
  unlinkat(parent, name, AT_REMOVEDIR);
}

}  // namespace judge
