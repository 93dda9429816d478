#pragma once

#include <optional>
#include <string>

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

// Java and Python exit with 0 after an exception in any thread but the first.
bool has_crashed_thread(const Execution& execution);

}  // namespace judge
