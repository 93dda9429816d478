#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

// The same length as the source, with blanks for comments, line splices and the insides of
// string and character literals. What is left is certainly code, in C or C++.
std::string mask_non_code(std::string_view source, char for_literals = ' ');

// Each comment becomes one blank.
std::string without_comments(std::string_view source);

struct Directive {
  std::string name;      // "include", "ifdef", ...
  std::string argument;  // Without comments, and trimmed.
  std::size_t begin;     // The offset of its #.
  std::size_t end;       // The offset past its last token.
  std::size_t line;
};

// The preprocessor directives of a source without a byte order mark.
std::vector<Directive> find_directives(std::string_view source);

}  // namespace judge
