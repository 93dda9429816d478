#include "languages/flags.hpp"

#include <algorithm>

namespace judge {

IncludePaths::IncludePaths(const Words& flags) {
  for (std::size_t i = 0; i < flags.size(); ++i) {
    const std::string& flag = flags[i];
    const auto take = [&](std::string_view option, Paths& folders) {
      if (!flag.starts_with(option)) return false;
      const bool stands_apart = flag == option && i + 1 < flags.size();
      folders.push_back(full_path(stands_apart ? flags[++i] : flag.substr(option.size())));
      return true;
    };
    if (take("-I", for_both) || take("-iquote", for_quotes)) continue;
    other_flags.push_back(flag);
    const std::size_t own = i;
    if ((take("-isystem", for_system) || take("-idirafter", for_system)) && i > own) {
      other_flags.push_back(flags[i]);
    }
  }
}

bool has_flag(const Words& words, std::string_view start) {
  return std::ranges::any_of(words, [&](const auto& word) { return word.starts_with(start); });
}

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

Paths files_named_by(const Words& flags) {
  const Words words = with_response_files(flags);
  Paths files;
  std::error_code absent;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    for (const std::string& name : {word, word.substr(word.find_last_of(",=@") + 1)}) {
      if (fs::is_regular_file(name, absent)) files.push_back(full_path(name));
    }
    if (!word.starts_with("-L")) continue;
    const std::string folder = word == "-L" && i + 1 < words.size() ? words[i + 1] : word.substr(2);
    for (const fs::path& file : list_folder(folder)) {
      if (file.filename().native().starts_with("lib")) files.push_back(full_path(file));
    }
  }
  files.erase(std::unique(files.begin(), files.end()), files.end());
  return files;
}

}  // namespace judge
