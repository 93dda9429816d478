#pragma once

#include <optional>
#include <string>

#include "execution/capture.hpp"
#include "platform/descriptor.hpp"

namespace judge {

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
