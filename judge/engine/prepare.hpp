#pragma once

#include "engine/open_problem.hpp"
#include "engine/overrides.hpp"
#include "engine/targets.hpp"

namespace judge {

enum class Cases { generate, as_they_are };

// The one way to open a problem: load it, generate its stale cases, apply the overrides, and tell
// the user what is not used.
OpenProblem open_problem(Workshop& workshop, const Target& target, const Overrides& overrides,
                         Cases cases = Cases::generate);

}  // namespace judge
