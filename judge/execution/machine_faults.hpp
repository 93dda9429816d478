#pragma once

#include <optional>
#include <string>

#include "execution/execution.hpp"
#include "model/limits.hpp"

namespace judge {

// The inherited limit that made a run fail, if one is too low for what the program is allowed.
std::optional<std::string> machine_fault(const Execution& execution, const Limits& limits);

// For a crash that such a limit may have caused: "; it ran under ...". Usually empty.
std::string inherited_limit_hint(const Execution& execution, const Limits& limits);

}  // namespace judge
