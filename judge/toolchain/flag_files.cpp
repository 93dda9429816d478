#include "toolchain/flag_files.hpp"

#include <algorithm>

#include "base/environment.hpp"

namespace judge {
namespace {

// Such as lib in -Llib, a.o in -Wl,a.o and x.jar in -cp=.:x.jar.
Words names_in(const std::string& word) {
  Words names;
  for (std::size_t at = 0; at < word.size();) {
    const std::size_t end = std::min(word.find_first_of(",=:@*", at), word.size());
    if (word[at] == '-') at += 2;
    if (at < end) names.push_back(word.substr(at, end - at));
    at = end + 1;
  }
  if (names.size() > 1) names.push_back(word);
  return names;
}

void add_libraries_in(const fs::path& folder, std::vector<fs::path>& files) {
  std::error_code unreadable;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, unreadable)) {
    if (is_one_of(entry.path().extension().native(),
                  {".a", ".so", ".o", ".rlib", ".jar", ".class", ".java"})) {
      files.push_back(full_path(entry.path()));
    }
  }
}

std::vector<fs::path> library_folders() {
  std::vector<fs::path> folders = path_list_variable("LIBRARY_PATH");
  folders.insert(folders.end(), {"/usr/local/lib", "/usr/lib", "/usr/lib64",
                                 "/usr/lib/x86_64-linux-gnu", "/usr/lib/aarch64-linux-gnu"});
  return folders;
}

}  // namespace

Words with_response_files(const Words& words) {
  constexpr std::size_t most_words = 10'000;  // A file may name itself.
  Words all = words;
  for (std::size_t i = 0; i < all.size() && all.size() < most_words; ++i) {
    if (!all[i].starts_with('@')) continue;
    const Words more = split_words(read_start(all[i].substr(1), max_text_bytes));
    all.insert(all.begin() + static_cast<std::ptrdiff_t>(i + 1), more.begin(), more.end());
  }
  return all;
}

std::vector<fs::path> files_named_by(const Words& arguments) {
  std::vector<fs::path> files;
  std::error_code absent;
  for (const std::string& word : with_response_files(arguments)) {
    if (word.starts_with("-I")) continue;
    for (const std::string& name : names_in(word)) {
      if (fs::is_regular_file(name, absent)) files.push_back(full_path(name));
      if (fs::is_directory(name, absent)) add_libraries_in(name, files);
    }
    if (!word.starts_with("-l")) continue;
    for (const fs::path& folder : library_folders()) {
      for (const char* extension : {".a", ".so"}) {
        files.push_back(folder / ("lib" + word.substr(2) + extension));
      }
    }
  }
  return files;
}

}  // namespace judge
