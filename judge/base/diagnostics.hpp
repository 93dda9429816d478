#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"

namespace judge {

// One error or warning of GCC or Clang, with what led to it and the notes that follow it.
struct Diagnostic {
  struct Line {
    std::string place;  // file:line, or file:line:column.
    std::string kind;   // "error", "warning" or "note". Steps ("required from here") have none.
    std::string message;
    Words excerpt{};  // The source and the caret below it.

    bool is_in_library() const {
      return place.starts_with("/usr/") || contains(place, "/include/c++/");
    }
  };

  std::vector<Line> steps;
  Line line;
  std::vector<Line> notes;

  bool is_error() const { return line.kind == "error"; }
};

// None if the text is another compiler's.
std::vector<Diagnostic> parse_diagnostics(std::string_view text);

}  // namespace judge
