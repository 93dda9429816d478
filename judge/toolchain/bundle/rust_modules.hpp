#pragma once

#include <string>

#include "base/file_text.hpp"

namespace judge {

// The source, with each `mod name;` replaced by the module's own file.
std::string bundle_rust(const fs::path& source);

}  // namespace judge
