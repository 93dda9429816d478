#pragma once

#include <vector>

#include "execution/worker_pool.hpp"
#include "model/verification.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {

// Each language compiles and runs its empty program.
std::vector<Finding> check_languages(Toolchain& toolchain, WorkerPool& workers);

// Each limit is tried on a program that passes it.
std::vector<Finding> check_limits(WorkerPool& workers);

std::vector<Finding> check_sandbox();
std::vector<Finding> check_tools();

}  // namespace judge
