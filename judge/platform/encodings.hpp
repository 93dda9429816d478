#pragma once

#include <string>
#include <string_view>

namespace judge {

// In ASCII: accents are dropped, and what has no Latin spelling becomes a question mark.
std::string transliterated(std::string_view utf8);

// What is not UTF-8 already is taken for Windows-1252.
std::string as_utf8(const std::string& text);

}  // namespace judge
