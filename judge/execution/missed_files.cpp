#include "execution/missed_files.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "execution/bubblewrap.hpp"

namespace judge {
namespace {

// As in `cat: /a b/c: No such file` or `No such file or directory: '/a b/c'`.
std::vector<fs::path> absolute_paths_in(std::string_view line) {
  std::vector<fs::path> paths;
  for (std::size_t start = line.find('/'); start < line.size(); start = line.find('/', start)) {
    const std::size_t end = std::min(
        {line.find_first_of("'\"", start), line.find(": ", start), line.find(" (", start)});
    paths.emplace_back(line.substr(start, end - start));
    start = end;
  }
  return paths;
}

bool is_hidden_file(const Sandbox& sandbox, const fs::path& path) {
  std::error_code absent;
  return fs::is_regular_file(path, absent) && !is_system_path(fs::weakly_canonical(path)) &&
         std::ranges::none_of(sandbox.readable,
                              [&](const fs::path& shown) { return really_lies_in(path, shown); });
}

}  // namespace

void require_nothing_missed(const Sandbox& sandbox, std::string_view errors) {
  if (sandbox.advice_if_missed.empty()) return;
  for (const std::string_view line : split_lines(errors)) {
    if (!contains(lowercase(line), "no such file")) continue;
    for (const fs::path& path : absolute_paths_in(line)) {
      if (!is_hidden_file(sandbox, path)) continue;
      throw Error(fmt::format("a program needs {}, which the sandbox does not show it. {}",
                              shown_path(fs::weakly_canonical(path)), sandbox.advice_if_missed));
    }
  }
}

}  // namespace judge
