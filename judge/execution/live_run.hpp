#pragma once

#include "execution/runner.hpp"

namespace judge {

// Runs the job on the judge's own standard streams, where it names no others, and with no limit on
// waiting. Standard error is passed on as it comes, and is in the result too.
Execution run_live(Runner& runner, Job job);

}  // namespace judge
