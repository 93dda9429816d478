#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "base/units.hpp"
#include "platform/descriptor.hpp"

namespace judge {

// A file without a name, for a program to write to. Unlike a pipe it needs no reader, and no
// stray child can keep it open against us. It is gone with this object, however the judge ends.
class Capture {
 public:
  static constexpr std::int64_t largest_in_memory = 256 * mib;

  // Kept in memory, unless it may grow very large.
  explicit Capture(std::int64_t largest_size = 0);
  static Capture of(std::string_view text);

  const Descriptor& descriptor() const { return file_; }

  // Any program of this user can open it by this path.
  std::string path() const;

  // The descriptor behind such a path.
  static std::optional<int> number_at(std::string_view path);

  void append(std::string_view bytes) const;
  // From now on nobody can change it, not even root, if it is kept in memory. Returns
  // whether that is so.
  bool seal() const;
  std::size_t size() const;
  std::string text() const { return read(0, size()); }

  // All of it, or its start and its end.
  std::string abridged(std::size_t kept = 8192) const;

 private:
  std::string read(std::size_t offset, std::size_t bytes) const;

  Descriptor file_;
};

// A read-only copy of a case's file, for a program to read. A program never gets the user's own
// file, because root can reopen any descriptor or path for writing.
class InputFile {
 public:
  enum class Form {
    as_saved,
    tidied,  // Without a byte order mark, and with LF line ends, as a real judge's files are.
  };
  InputFile(const std::string& file, Form form);

  const Descriptor& descriptor() const { return descriptor_; }
  const std::string& path() const { return path_; }

 private:
  std::optional<Capture> copy_;
  std::string path_;
  Descriptor descriptor_;
};

}  // namespace judge
