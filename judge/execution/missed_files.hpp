#pragma once

#include <string_view>

#include "execution/sandbox.hpp"

namespace judge {

// What a program opens as it runs cannot be known before. So it is an error if it says that a file
// is missing which only the sandbox hides: outside, it might have got another verdict.
void require_nothing_missed(const Sandbox& sandbox, std::string_view errors);

}  // namespace judge
