#pragma once

#include <exception>

#include "base/observer.hpp"
#include "execution/worker_pool.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {

// What every command that builds or runs programs needs.
struct Context {
  struct Settings {
    std::size_t jobs = 1;
    Sandboxing sandboxing = Sandboxing::strangers;
  };

  Context(Observer& user, Settings settings)
      : observer(user), workers(settings.jobs), toolchain(user, settings.sandboxing) {}

  // Precompiling waits until now so that it disturbs no measurement.
  ~Context() {
    if (std::uncaught_exceptions() == 0) toolchain.precompile_headers();
  }

  Observer& observer;
  WorkerPool workers;  // First, so that its supervisor starts while the settings are read.
  Toolchain toolchain;
};

}  // namespace judge
