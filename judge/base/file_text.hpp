#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"

namespace judge {

namespace fs = std::filesystem;
using Paths = std::vector<fs::path>;

// Settings, recipes and sources are never near this size.
constexpr std::size_t max_text_bytes = 16 << 20;

// The whole file. It is an error if it is larger than `limit`.
std::string read_file(const fs::path& file, std::size_t limit = max_text_bytes);

// Up to `bytes` bytes, and nothing if there is no such ordinary file.
std::string read_start(const fs::path& file, std::size_t bytes);

// A file that a person edits, without its byte order mark, and with LF if its lines end in a bare
// CR. UTF-16 is an error.
std::string read_text(const fs::path& file);

// Throws if `start`, the first bytes of the file, shows that it is UTF-16.
void refuse_utf16(std::string_view start, const std::string& file);

// Relative to the current folder where that is shorter.
std::string shown_path(const fs::path& path);

// Absolute, without dots or a final slash. Links stay, so that the name is the user's.
fs::path full_path(const fs::path& path);

// Whether the path is the folder or below it, by their names alone.
bool lies_in(const fs::path& path, const fs::path& folder);

// The same once all links in both are followed.
bool really_lies_in(const fs::path& path, const fs::path& folder);

// Dotfiles, and what editors, interpreters and file managers leave behind.
bool is_hidden(const fs::path& path);

// What a folder holds that is not hidden, in order; nothing if there is no such folder.
Paths list_folder(const fs::path& folder);

// The names of those that pass the test.
Words names_in(const fs::path& folder, const std::function<bool(const fs::path&)>& keeps);

constexpr std::size_t most_walked_entries = 500'000;
constexpr std::size_t deepest_walk = 64;

enum class Hidden { skipped, included };

// Gets an entry, and its path from the folder at which the walk began.
using WalkVisitor = std::function<void(const fs::directory_entry&, const std::string& name)>;

// Visits all below the folder, each subfolder before what it holds. Links are followed, but not in
// circles. It is an error past the limits above, or if links lead to one folder in over 100 ways.
void walk_folder(const fs::path& folder, Hidden hidden, const WalkVisitor& visit);

enum class Naming { full, relative };

// The files below a folder that are not hidden, sorted. With full naming, a file lists itself.
// Subfolders for which `skips` is true are not entered.
Words files_of(const fs::path& path, Naming naming = Naming::full,
               const std::function<bool(const fs::path&)>& skips = {});

// A virtual environment or a build folder. It is known by the mark that its tool leaves in it,
// because the user chooses its name.
bool is_made_by_tool(const fs::path& folder);

// The files below a folder, by their paths from it and in order, without the subfolders to skip.
inline Words own_files_of(const fs::path& folder,
                          const std::function<bool(const fs::path&)>& skips = is_made_by_tool) {
  return files_of(folder, Naming::relative, skips);
}

}  // namespace judge
