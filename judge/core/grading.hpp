#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "core/execution.hpp"
#include "core/limits.hpp"
#include "core/problem.hpp"
#include "core/verdict.hpp"

namespace judge {

// What was wrong with a run, before anyone looks at its output.
std::optional<Ruling> find_fault(const Execution& execution, const Limits& limits);

// How a helper program failed, with the start of what it said; nothing if it exited with 0.
std::optional<std::string> helper_failure(const Execution& execution, const Limits& limits);

// The meaning of a checker's or an interactor's end. `role` names it, `feedback` is its message.
Ruling read_ruling(std::string_view role, Protocol protocol, const Execution& execution,
                   const Limits& limits, std::string_view feedback);

// Who is to blame for an interactive run, in the order of problemtools and DOMjudge.
Ruling rule_interaction(const Ruling& interactor, bool interactor_ended_first,
                        const std::optional<Ruling>& solution_fault);

}  // namespace judge
