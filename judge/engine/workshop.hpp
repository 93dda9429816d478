#pragma once

#include <exception>

#include "core/observer.hpp"
#include "engine/crew.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {

// What all of the engine's work needs.
struct Workshop {
  Workshop(Observer& audience, std::size_t jobs)
      : observer(audience),
        toolchain(
            [&](const fs::path& source) { audience.status("compiling " + shown_path(source)); }),
        crew(jobs) {}

  // Precompiling waits until now so that it disturbs no measurement.
  ~Workshop() {
    if (std::uncaught_exceptions() == 0) toolchain.precompile_headers();
  }

  Observer& observer;
  Toolchain toolchain;
  Crew crew;
};

}  // namespace judge
