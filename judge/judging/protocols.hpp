#pragma once

#include <optional>
#include <string_view>

#include "execution/execution.hpp"
#include "model/problem.hpp"

namespace judge {

// Nothing unless the text, without its outer blanks, is one number that a double can hold.
std::optional<double> finite_number(std::string_view word);

// The meaning of a checker's or an interactor's end. `role` names it, `feedback` is its message.
Ruling read_ruling(std::string_view role, Protocol protocol, const Execution& execution,
                   const Limits& limits, std::string_view feedback);

// The same for the styles of CMS and OI, whose verdict is what the checker has `printed`. The share
// that it gives is not yet applied.
Ruling read_printed_ruling(Protocol protocol, const Execution& execution, const Limits& limits,
                           std::string_view printed);

// Whoever failed first is to blame for an interactive run.
Ruling rule_interaction(const Ruling& interactor, bool interactor_ended_first,
                        const std::optional<Ruling>& solution_fault);

// What a scorer's end means. Its words on both streams are in `errors`.
Ruling read_score(const Execution& execution, const Limits& limits);

}  // namespace judge
