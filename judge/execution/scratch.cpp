#include "execution/scratch.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <utility>

#include "base/error.hpp"
#include "platform/remove_tree.hpp"

namespace judge {
namespace {

// A fresh folder is dated back to this. Any file that comes or goes in it then shows in the date,
// however coarse the clock, and that is much quicker to read than its entries.
constexpr timespec fresh_date{.tv_sec = 1'000'000'000, .tv_nsec = 0};

bool is_untouched(const fs::path& folder) {
  struct stat status {};
  return lstat(folder.c_str(), &status) == 0 && status.st_mode == (S_IFDIR | S_IRWXU) &&
         status.st_mtim.tv_sec == fresh_date.tv_sec;
}

}  // namespace

Scratch::Scratch() : folders_{home() / "a/run", home() / "b/run"} {}

void Scratch::prepare_next() {
  if (next_is_ready_) return;
  const fs::path parent = next().parent_path();
  // Most runs write no file, and a look costs a fraction of making a folder.
  if (!is_untouched(next()) || !is_untouched(parent)) {
    remove_tree(parent.c_str());
    for (const fs::path& folder : {parent, next()}) {
      if (mkdir(folder.c_str(), S_IRWXU) != 0) throw_system_error("create " + folder.string());
    }
    const std::array dates{timespec{.tv_nsec = UTIME_OMIT}, fresh_date};
    for (const fs::path& folder : {parent, next()}) {
      utimensat(AT_FDCWD, folder.c_str(), dates.data(), 0);
    }
  }
  next_is_ready_ = true;
}

const fs::path& Scratch::take_next() {
  prepare_next();
  next_is_ready_ = false;
  return folders_.at(std::exchange(next_, 1 - next_));
}

void Scratch::give_back() {
  next_ = 1 - next_;
  next_is_ready_ = false;
}

}  // namespace judge
