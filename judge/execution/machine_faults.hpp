#pragma once

#include <optional>
#include <string>

#include "execution/execution.hpp"
#include "model/limits.hpp"

namespace judge {

// How this machine, and not the program, made a run fail: a full disk or an inherited limit.
std::optional<std::string> machine_fault(const Execution& execution, const Limits& limits);

// For a crash that such a limit may have caused: "; it ran under ...". Usually empty.
std::string inherited_limit_hint(const Execution& execution, const Limits& limits);

}  // namespace judge
