#pragma once

#include <string>

#include "model/worst_case.hpp"
#include "report/style.hpp"

namespace judge {

// `is_timed` is false if the search was interrupted before its find could be timed.
std::string worst_text(const WorstCase& worst, bool is_timed, const Screen& screen);

}  // namespace judge
