#pragma once

#include <string>

#include "model/result.hpp"

namespace judge {

// Many inputs start with a count t, and then hold t tests. This says in the mismatch which of them
// it is in, if the input and the answer can each be split in only one way.
void name_inner_test(Mismatch& mismatch, const std::string& input, const std::string& answer);

}  // namespace judge
