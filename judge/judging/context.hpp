#pragma once

#include <exception>

#include "base/observer.hpp"
#include "execution/worker_pool.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {

// What every command that builds or runs programs needs.
struct Context {
  Context(Observer& user, std::size_t jobs) : observer(user), toolchain(user), workers(jobs) {}

  // Precompiling waits until now so that it disturbs no measurement.
  ~Context() {
    if (std::uncaught_exceptions() == 0) toolchain.precompile_headers();
  }

  Observer& observer;
  Toolchain toolchain;
  WorkerPool workers;
};

}  // namespace judge
