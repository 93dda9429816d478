#pragma once

#include <string>
#include <vector>

#include "base/text.hpp"

namespace judge {

// All that the judge knows of the wording and the notation of statements is one table of rewriting
// rules, phrases.txt. The rules turn text into marks such as ⟦rows¦n-1⟧, and the code reads only
// those. The text must be valid UTF-8.
std::string rewritten(std::string_view section, std::string text);

struct Mark {
  std::string kind;
  Words arguments{};

  // It is empty if there is no such argument.
  std::string operator[](std::size_t index) const {
    return index < arguments.size() ? arguments[index] : "";
  }
  bool operator==(const Mark&) const = default;
};

std::vector<Mark> marks_in(std::string_view text);

}  // namespace judge
