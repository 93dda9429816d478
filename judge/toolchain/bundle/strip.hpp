#pragma once

#include <string>

#include "base/text.hpp"

namespace judge {

// C or C++ without comments, indentation, blank lines, and the branches that need a macro which no
// judge sets: _MSC_VER, those with LOCAL or DEBUG in their name, and those that the flags undefine.
std::string stripped_source(const std::string& source, const Words& flags);

}  // namespace judge
