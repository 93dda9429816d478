#pragma once

#include <string>

#include "model/result.hpp"

namespace judge {

// A window that holds the position and stays in the range. A board of 30 x 30 fits whole.
Excerpt excerpt_around(const std::string& file, Position position = {}, LineRange range = {});

}  // namespace judge
