#pragma once

#include <optional>
#include <string>

#include "execution/capture.hpp"

namespace judge {

// A case's input, opened for a program to read.
class InputFile {
 public:
  enum class Form {
    as_saved,
    tidied,  // Without a byte order mark, and with LF for CRLF, as a real judge's files are.
  };

  InputFile(const std::string& file, Form form);

  const Descriptor& descriptor() const { return descriptor_; }
  const std::string& path() const { return path_; }

 private:
  std::string path_;
  Descriptor descriptor_;
  std::optional<Capture> tidy_copy_;
};

}  // namespace judge
