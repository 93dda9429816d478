#pragma once

#include <string>

#include "model/result.hpp"

namespace judge {

// A window on the file that holds the position. A board of 30 x 30 fits whole.
Excerpt excerpt_around(const std::string& file, Position position = {});

}  // namespace judge
