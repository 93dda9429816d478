#include "execution/scratch.hpp"

#include <sys/stat.h>
#include <utility>

#include "base/error.hpp"
#include "platform/remove_tree.hpp"

namespace judge {
namespace {

bool is_untouched(const fs::path& folder, int entries) {
  struct stat status {};
  if (lstat(folder.c_str(), &status) != 0 || status.st_mode != (S_IFDIR | S_IRWXU)) return false;
  for_each_entry(opendir(folder.c_str()), [&](const char*) { --entries; });
  return entries == 0;
}

}  // namespace

Scratch::Scratch() : folders_{home() / "a/run", home() / "b/run"} {}

void Scratch::prepare_next() {
  if (next_is_ready_) return;
  const fs::path parent = next().parent_path();
  // Most runs write no file, and a look costs a fraction of making a folder.
  if (!is_untouched(next(), 0) || !is_untouched(parent, 1)) {
    remove_tree(parent.c_str());
    for (const fs::path& folder : {parent, next()}) {
      if (mkdir(folder.c_str(), S_IRWXU) != 0) throw_system_error("create " + folder.string());
    }
  }
  next_is_ready_ = true;
}

const fs::path& Scratch::take_next() {
  prepare_next();
  next_is_ready_ = false;
  return folders_.at(std::exchange(next_, 1 - next_));
}

}  // namespace judge
