#pragma once

#include <span>

#include "platform/descriptor.hpp"

struct pollfd;

namespace judge {

// Ctrl-C and SIGTERM stay pending instead of running a handler. Every wait in the judge sees them
// and throws Interrupted, so destructors clean up and no write is cut in half.
// A judge that is too busy to look is ended all the same, within a second. Its supervisors then
// clean up, and a file that it was writing stays as it was. Call this before any thread starts.
void defer_interrupts();

// After an interrupt, asks for some seconds in which to save and show the results so far.
void take_time_to_save();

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
