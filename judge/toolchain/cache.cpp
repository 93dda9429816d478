#include "toolchain/cache.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <future>
#include <set>

#include "base/hash.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

// Another judge may be running from an entry that was found this recently.
constexpr auto possibly_in_use = std::chrono::minutes(10);

struct CacheEntry {
  fs::file_time_type used;
  fs::path path;
  std::int64_t bytes;
};

// Other judges add and remove entries meanwhile, so errors only mean that something has gone.
CacheEntry measure_entry(const fs::path& path) {
  std::error_code gone;
  CacheEntry entry{fs::last_write_time(path, gone), path, 4096};
  for (fs::recursive_directory_iterator file(path, gone), end; file != end; file.increment(gone)) {
    const std::uintmax_t size = file->file_size(gone);
    if (!gone) entry.bytes += static_cast<std::int64_t>(size);
  }
  return entry;
}

}  // namespace

std::string stamp_of_copy(const fs::path& original) {
  if (!fs::is_directory(original)) return content_stamp(original);
  Words stamps;
  walk_folder(original, Hidden::included,
              [&](const fs::directory_entry& entry, const std::string& name) {
                stamps.push_back(name + ' ' + (entry.is_directory() ? "" : content_stamp(entry)));
              });
  std::ranges::sort(stamps);
  return hash_of_parts(stamps);
}

Cache::Cache(fs::path root, std::int64_t largest_bytes)
    : root_(std::move(root)), files_(root_), largest_bytes_(largest_bytes) {
  files_.make_folder(root_);
}

// System headers and built programs are too large to hash, and any change alters their stamps.
std::string Cache::state_of(const std::string& file) const {
  return file.starts_with("/usr/") || holds(file) ? file_stamp(file) : content_stamp(file);
}

void Cache::remember(const std::string& name, const std::string& text) const {
  files_.replace(name, hash_of(text) + '\n' + text);
}

std::optional<std::string> Cache::recall(const std::string& name) const {
  const std::string stored = read_start(root_ / name, max_text_bytes);
  const std::string text = stored.substr(stored.find('\n') + 1);
  if (!stored.starts_with(hash_of(text))) return std::nullopt;
  mark_used(root_ / name);
  return text;
}

std::optional<fs::path> Cache::find(const std::string& key) const {
  const std::string index = recall(key + ".index").value_or("");
  const std::vector<std::string_view> lines = split_lines(index);
  if (lines.empty() || !fs::is_directory(root_ / lines[0])) return std::nullopt;
  const auto is_unchanged = [&](std::string_view line) {
    const std::size_t space = line.find(' ');
    return state_of(std::string(line.substr(space + 1))) == line.substr(0, space);
  };
  // A C++ build has hundreds of headers, and looking at them is much of the time to judge one case.
  constexpr std::size_t most_for_one_thread = 200;
  const auto middle = lines.begin() + static_cast<std::ptrdiff_t>((lines.size() + 1) / 2);
  std::future<bool> rest =
      std::async(lines.size() > most_for_one_thread ? std::launch::async : std::launch::deferred,
                 [&] { return std::all_of(middle, lines.end(), is_unchanged); });
  if (!std::all_of(lines.begin() + 1, middle, is_unchanged) || !rest.get()) return std::nullopt;

  mark_used(root_ / lines[0]);
  return root_ / lines[0];
}

fs::path Cache::publish(const std::string& key, TemporaryFolder& draft, const Paths& inputs,
                        std::int64_t started_ns) const {
  const Words made_files = files_of(draft.path());
  draft.release();
  std::string index = draft.path().filename().string() + '\n';
  for (const fs::path& input : std::set(inputs.begin(), inputs.end())) {
    if (holds(input)) continue;
    index += fmt::format("{} {}\n", state_of(input), input.string());
    if (changed_at_ns(input).value_or(0) >= started_ns) return draft.path();
  }
  for (const std::string& made : made_files) {
    index += fmt::format("{} {}\n", state_of(made), made);
  }
  remember(key + ".index", index);
  // Pruning looks at every entry, which is too much for each of a thousand builds.
  constexpr std::int64_t between_prunings_ns = 10'000'000'000;
  if (now_ns() - pruned_ns_ > between_prunings_ns) {
    pruned_ns_ = now_ns();
    prune();
  }
  return draft.path();
}

fs::path Cache::find_or_make(const std::string& key,
                             const std::function<void(const fs::path&)>& make) const {
  if (std::optional<fs::path> known = find(key)) return *known;
  TemporaryFolder folder = draft(key);
  make(folder.path());
  return publish(key, folder, {}, now_ns());
}

fs::path Cache::place_with(const std::string& name, std::string_view text) const {
  fs::path file = place(name);
  if (text.empty() || read_start(file, text.size() + 1) != text) files_.replace(file, text);
  mark_used(file.parent_path());
  return file;
}

void Cache::mark_used(const fs::path& entry) {
  std::error_code gone;
  fs::last_write_time(entry, fs::file_time_type::clock::now(), gone);
}

void Cache::prune() const {
  std::vector<CacheEntry> entries;
  std::int64_t total = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(root_)) {
    total += entries.emplace_back(measure_entry(entry.path())).bytes;
  }
  std::ranges::sort(entries, {}, &CacheEntry::used);
  const auto recently = fs::file_time_type::clock::now() - possibly_in_use;
  for (const CacheEntry& entry : entries) {
    if (total <= largest_bytes_ || entry.used > recently) return;
    files_.remove(entry.path);
    total -= entry.bytes;
  }
}

}  // namespace judge
