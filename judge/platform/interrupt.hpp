#pragma once

#include <span>

#include "platform/descriptor.hpp"

struct pollfd;

namespace judge {

// Ctrl-C and SIGTERM stay pending instead of running a handler. Every wait in the judge sees them
// and throws Interrupted, so destructors clean up and no write is cut in half.
// Call this before any thread starts.
void defer_interrupts();

bool is_interrupted();
void throw_if_interrupted();

class InterruptibleWait {
 public:
  InterruptibleWait();

  // As poll(2); false if the time ran out. A negative timeout never does.
  bool poll(std::span<pollfd> events, int timeout_ms = -1) const;
  bool until_readable(int descriptor, int timeout_ms = -1) const;
  void sleep(int milliseconds) const { poll({}, milliseconds); }

 private:
  Descriptor signals_;
};

}  // namespace judge
