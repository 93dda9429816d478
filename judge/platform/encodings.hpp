#pragma once

#include <string>
#include <string_view>

namespace judge {

// In ASCII: accents are dropped, and what has no Latin spelling becomes a question mark.
std::string transliterated(std::string_view utf8);

}  // namespace judge
