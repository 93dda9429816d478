#pragma once

#include <atomic>
#include <cstdint>
#include <optional>
#include <string>

#include "base/units.hpp"
#include "platform/files.hpp"
#include "platform/writable_folder.hpp"

namespace judge {

// Differs whenever a copy of the file or the folder would, so hidden files count too.
std::string stamp_of_copy(const fs::path& original);

// Folders of things that were costly to make, found by key.
//
// An entry is made in a folder of its own, and published by renaming a small index file, so two
// judges at once never see half of one or replace one that is in use. The index also lists the
// files that the entry was made from, and its own, and the entry holds only while all are
// unchanged.
class Cache {
 public:
  explicit Cache(fs::path root, std::int64_t largest_bytes = 1024 * mib);

  std::optional<fs::path> find(const std::string& key) const;

  // Where an entry is to be made. It disappears unless it is published.
  TemporaryFolder draft(const std::string& key) const {
    return TemporaryFolder(root_ / (key + '-'));
  }

  // If an input changed after `started_ns`, the entry serves this run only.
  fs::path publish(const std::string& key, TemporaryFolder& draft, const Paths& inputs,
                   std::int64_t started_ns) const;

  // The entry, which `make` fills if there is none. Its key must cover all that it is made from.
  fs::path find_or_make(const std::string& key,
                        const std::function<void(const fs::path&)>& make) const;

  // A short text. One that has been damaged is not recalled.
  void remember(const std::string& name, const std::string& text) const;
  std::optional<std::string> recall(const std::string& name) const;

  // For an entry that is made and checked by its user.
  fs::path place(const std::string& name) const { return root_ / name; }
  // The same for a file whose name says what it holds, such as by a hash.
  fs::path place_with(const std::string& name, std::string_view text) const;
  const WritableFolder& files() const { return files_; }
  static void mark_used(const fs::path& entry);

  // Removes the entries that have gone unused longest, until the rest fits.
  void prune() const;

 private:
  bool holds(const std::string& file) const { return file.starts_with(root_.native() + '/'); }
  std::string state_of(const std::string& file) const;

  fs::path root_;
  WritableFolder files_;
  std::int64_t largest_bytes_;
  mutable std::atomic<std::int64_t> pruned_ns_ = 0;
};

}  // namespace judge
