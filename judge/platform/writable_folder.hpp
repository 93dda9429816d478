#pragma once

#include <functional>
#include <string_view>

#include "base/file_text.hpp"

namespace judge {

// The one way to write or delete a file. A path is absolute or starts from the folder. It is an
// error if it leads out of the folder, by its name or through a link. Missing folders are made.
class WritableFolder {
 public:
  // The folder itself may be reached through links.
  explicit WritableFolder(const fs::path& folder);

  // The folder in which a file that the user has named really lies.
  static WritableFolder around(const fs::path& file);

  // Narrows what may be written to that subfolder, which must not be a link.
  WritableFolder part(const fs::path& subfolder) const;

  // These write a file whole or not at all. It keeps its mode, and a link to it stays a link.
  void replace(const fs::path& file, std::string_view content) const;
  void replace_with(const fs::path& file,
                    const std::function<void(const fs::path& draft)>& fill) const;
  // False, with nothing changed, if the name is taken.
  bool create(const fs::path& file, std::string_view content) const;

  void append(const fs::path& file, std::string_view content) const;

  // Throws what writing the file would, so that a command can refuse before its work.
  void require_writable(const fs::path& file) const;

  // False if it was there already.
  bool make_folder(const fs::path& folder) const;
  void make_link(const fs::path& link, const std::string& target) const;
  void make_executable(const fs::path& file) const;

  // Copies a file, or what a folder holds, and follows the links in it.
  void copy_in(const fs::path& source, const fs::path& destination) const;

  // These return whether they succeeded. A folder goes with its content, a link without its target.
  bool move(const fs::path& from, const fs::path& to) const;
  bool remove(const fs::path& path) const;

 private:
  fs::path inside(const fs::path& real, const fs::path& path) const;
  fs::path entry_at(const fs::path& path) const;
  fs::path file_at(const fs::path& path) const;

  fs::path named_;
  fs::path real_;
};

}  // namespace judge
