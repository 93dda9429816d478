#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "execution/execution.hpp"
#include "model/limits.hpp"
#include "model/verdict.hpp"

namespace judge {

// The limit that a run passed, if any.
std::optional<Ruling> find_excess(const Execution& execution, const Limits& limits);

// What was wrong with a run, before anyone looks at its output.
std::optional<Ruling> find_fault(const Execution& execution, const Limits& limits);

// How a helper program failed, with the start of what it said; nothing if it exited with 0.
std::optional<std::string> helper_failure(const Execution& execution, const Limits& limits);

// Of what a program said, in a message.
constexpr std::size_t longest_quote = 400;

// The inherited limit that made a run fail, if one is too low for what the program is allowed.
std::optional<std::string> machine_fault(const Execution& execution, const Limits& limits);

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
