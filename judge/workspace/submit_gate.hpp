#pragma once

#include <functional>

#include "toolchain/standalone.hpp"
#include "workspace/open_problem.hpp"

namespace judge {

// The gate before a submission judges what will be sent, and not its source, on all the local
// cases. It is an error if they cannot show it to be right. `judge` makes the run, so that the
// caller can show it.
Verdict judge_outgoing(const OpenProblem& open, const Standalone& outgoing,
                       const std::function<RunResult(const Build&, const RunPlan&)>& judge);

}  // namespace judge
