#pragma once

#include <string>
#include <string_view>

#include "execution/execution.hpp"

namespace judge {

// The program that a script's #! line names, also through env. Empty if there is none.
std::string interpreter_of(const fs::path& script);

// The loader and `#!/usr/bin/env` exit with 127 if a library or an interpreter is missing. A
// program can imitate that and their words, so this looks for itself. It is empty if nothing is
// missing.
std::string start_failure(const Command& command);

// What a program opens as it runs cannot be known before. So it is an error if it says that a file
// is missing which only the sandbox hides: outside, it might have got another verdict.
void require_nothing_missed(const Sandbox& sandbox, std::string_view errors);

}  // namespace judge
