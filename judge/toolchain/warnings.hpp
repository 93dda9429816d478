#pragma once

#include <string>

#include "base/text.hpp"

namespace judge {

// The flags that ask this compile command for the warnings that predict a wrong answer.
Words warning_flags_for(const Words& command);

// What is worth showing of the words of a compiler that succeeded: those warnings, or all of them
// if the command asks for any.
std::string warnings_to_show(const std::string& said, const Words& command);

}  // namespace judge
