#pragma once

#include <map>
#include <mutex>
#include <optional>

#include "base/observer.hpp"
#include "model/program_spec.hpp"

namespace judge {

// Whether the user has vouched for this very folder or zip on this machine. Another that takes its
// name later is a stranger's again.
bool is_trusted(const fs::path& place);

// If that cannot be kept, the user is told, and the result is false.
bool remember_trust(const fs::path& place, Observer& observer);

// Which programs run in the sandbox.
enum class Sandboxing { strangers, all, none };

// Starts a sandbox that does nothing, and throws what went wrong.
void try_sandbox();

// Says which programs must go into the sandbox, and tries that before the first does. Threads may
// share it.
class SandboxGate {
 public:
  // If all programs are to go in, it is an error that the sandbox cannot start.
  SandboxGate(Sandboxing mode, Observer& observer);

  Sandboxing mode() const { return mode_; }
  bool wants(const Strangers& strangers) const {
    return mode_ == Sandboxing::all || (mode_ == Sandboxing::strangers && !strangers.empty());
  }

  // Whether the sandbox may be used, and starts.
  bool is_open();

  // As `wants`, for a program that is about to be built. Where the sandbox cannot start, the user
  // is asked to trust its strangers, and anything but yes is an error.
  bool requires_sandbox(const Strangers& strangers);

 private:
  Sandboxing mode_;
  Observer& observer_;
  std::mutex mutex_;
  std::optional<std::string> failure_;  // Once it has been tried. Empty if it works.
  std::map<fs::path, bool> answers_;
};

}  // namespace judge
