#pragma once

#include "workspace/open_problem.hpp"
#include "workspace/overrides.hpp"
#include "workspace/targets.hpp"

namespace judge {

enum class Cases {
  generate,
  of_a_package,  // The same, but a plain folder is an error.
  as_they_are,
};

// The one way to open a problem: load it, generate its stale cases, apply the typed and the
// remembered options, and tell the user what is not used.
OpenProblem open_problem(Context& context, const Target& target, const Overrides& typed,
                         Cases cases = Cases::generate);

// Its first step: loads the problem, and writes the files that it derives.
Problem load_and_derive(Context& context, const Target& target, bool is_vouched_for = false);

}  // namespace judge
