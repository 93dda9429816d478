#include "base/file_text.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <map>

#include "base/error.hpp"

namespace judge {
namespace {

std::string read_up_to(std::istream& stream, std::size_t bytes) {
  std::string text;
  std::array<char, 16384> chunk;
  while (stream && text.size() < bytes) {
    stream.read(chunk.data(),
                static_cast<std::streamsize>(std::min(chunk.size(), bytes - text.size())));
    text.append(chunk.data(), stream.gcount());
  }
  return text;
}

// Opening a named pipe or a device could wait for ever.
bool could_block(const fs::path& file) {
  std::error_code absent;
  return fs::is_other(file, absent);
}

struct FolderWalk {
  static constexpr int most_ways = 100;

  const fs::path& top;
  Hidden hidden;
  WalkVisitor visit;
  std::function<bool(const fs::path&)> skips{};
  Paths above{};
  std::map<fs::path, int> ways{};
  std::size_t entries = 0;

  [[noreturn]] void refuse(const char* cause) const { throw Error(shown_path(top) + ' ' + cause); }

  void enter(const fs::path& real, const std::string& prefix) {
    if (above.size() > deepest_walk) refuse("has folders nested more than 64 deep");
    if (++ways[real] > most_ways) refuse("has links that reach one folder in more than 100 ways");
    above.push_back(real);
    for (const fs::directory_entry& entry : fs::directory_iterator(real)) {
      if (++entries > most_walked_entries) refuse("holds more than 500,000 files and folders");
      if (hidden == Hidden::skipped && is_hidden(entry.path())) continue;
      const fs::path own = entry.path().filename();
      const std::string name = prefix + own.native();
      if (!entry.is_directory()) {
        visit(entry, name);
      } else if (const fs::path below = entry.is_symlink() ? fs::canonical(entry) : real / own;
                 !contains(above, below)) {
        visit(entry, name);
        if (!skips || !skips(top / name)) enter(below, name + '/');
      }
    }
    above.pop_back();
  }
};

}  // namespace

std::string read_file(const fs::path& file, std::size_t limit) {
  // The user may name a stream, as a shell does for <(command).
  if (could_block(file) && !lies_in(file, "/dev") && !lies_in(file, "/proc")) {
    throw Error("cannot read {}: it is no ordinary file", shown_path(file));
  }
  std::ifstream stream(file, std::ios::binary);
  std::string text = read_up_to(stream, limit + 1);
  if (!stream.is_open() || stream.bad()) throw_system_error("read " + shown_path(file));
  if (text.size() > limit) {
    throw Error("{} is larger than {} MiB", shown_path(file), limit >> 20);
  }
  return text;
}

std::string read_start(const fs::path& file, std::size_t bytes) {
  if (could_block(file)) return {};
  std::ifstream stream(file, std::ios::binary);
  return read_up_to(stream, bytes);
}

std::string read_text(const fs::path& file) {
  std::string text = read_file(file);
  refuse_utf16(text, file);
  if (!contains(text, "\n")) std::ranges::replace(text, '\r', '\n');
  return std::string(without_bom(text));
}

void refuse_utf16(std::string_view start, const std::string& file) {
  const bool marked = start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF");
  if (marked && start.size() >= 4 && (start[2] == 0) != (start[3] == 0)) {
    throw Error("{} is saved as UTF-16; save it as UTF-8", shown_path(file));
  }
}

std::string shown_path(const fs::path& path) {
  const std::string full = full_path(path);
  const std::string relative = fs::path(full).lexically_relative(fs::current_path());
  return relative.size() < full.size() && !relative.starts_with("../../") ? relative : full;
}

fs::path full_path(const fs::path& path) {
  const fs::path full = (fs::current_path() / path).lexically_normal();
  return full.has_filename() ? full : full.parent_path();
}

bool lies_in(const fs::path& path, const fs::path& folder) {
  return !folder.empty() && (path == folder || path.native().starts_with((folder / "").native()));
}

bool really_lies_in(const fs::path& path, const fs::path& folder) {
  std::error_code absent;
  return lies_in(fs::weakly_canonical(path, absent), fs::canonical(folder, absent));
}

bool is_hidden(const fs::path& path) {
  const std::string name = path.filename();
  const bool editor_backup = name.ends_with('~') || (name.starts_with('#') && name.ends_with('#'));
  return name.starts_with('.') || editor_backup ||
         is_one_of(name, {"__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini"});
}

Paths list_folder(const fs::path& folder) {
  Paths entries;
  if (!fs::is_directory(folder)) return entries;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (!is_hidden(entry.path())) entries.push_back(entry.path());
  }
  std::ranges::sort(entries);
  return entries;
}

Words names_in(const fs::path& folder, const std::function<bool(const fs::path&)>& keeps) {
  return mapped(filtered(list_folder(folder), keeps), last_part);
}

void walk_folder(const fs::path& folder, Hidden hidden, const WalkVisitor& visit) {
  FolderWalk{folder, hidden, visit}.enter(fs::canonical(folder), "");
}

Words files_of(const fs::path& path, Naming naming,
               const std::function<bool(const fs::path&)>& skips) {
  if (!fs::is_directory(path)) return naming == Naming::full ? Words{path.native()} : Words();
  const std::string prefix = naming == Naming::full ? path / "" : "";
  Words files;
  const auto collect = [&](const fs::directory_entry& entry, const std::string& name) {
    if (!entry.is_directory()) files.push_back(prefix + name);
  };
  FolderWalk{path, Hidden::skipped, collect, skips}.enter(fs::canonical(path), "");
  std::ranges::sort(files);
  return files;
}

bool is_made_by_tool(const fs::path& folder) {
  std::error_code unreadable;
  const auto has = [&](const char* name) { return fs::exists(folder / name, unreadable); };
  // `python -m venv .` makes its folders beside the sources, and so does `cmake .`.
  const std::string name = lowercase(folder.filename().native());
  if (is_one_of(name, {"bin", "scripts", "lib", "lib64", "share"}) && has("../pyvenv.cfg")) {
    return true;
  }
  return is_one_of(name, {"cmakefiles", "node_modules"}) ||
         (has("CMakeCache.txt") && !has("CMakeLists.txt")) || has("pyvenv.cfg") ||
         has("conda-meta") || has("CACHEDIR.TAG") || has("maven-status");
}

}  // namespace judge
