#pragma once

#include <exception>
#include <string>

#include "engine/crew.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {

// How the engine speaks to the user. Any thread may call it.
class Observer {
 public:
  virtual ~Observer() = default;

  // What is happening now; the next status replaces it.
  virtual void status(const std::string& text) = 0;

  // Something that the user should read.
  virtual void note(const std::string& text) = 0;
};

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
