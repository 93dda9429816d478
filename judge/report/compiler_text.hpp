#pragma once

#include <string>

#include "report/style.hpp"

namespace judge {

// A compiler's errors, each led by the user's own line, as many as fit on the screen.
std::string errors_text(const std::string& said, const Screen& screen, bool verbose);

std::string warnings_text(const std::string& said, const Screen& screen);

}  // namespace judge
