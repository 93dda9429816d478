#pragma once

#include <string>

#include "model/worst_case.hpp"
#include "report/style.hpp"

namespace judge {

// `is_timed` is false if it was interrupted before the ordinary build had run.
std::string worst_text(const WorstCase& worst, bool is_timed, const Screen& screen);

}  // namespace judge
