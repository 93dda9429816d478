#include "platform/interrupt.hpp"

#include <poll.h>
#include <sys/signalfd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <vector>

#include "base/error.hpp"

namespace judge {
namespace {

sigset_t interrupt_signals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  return signals;
}

}  // namespace

void defer_interrupts() {
  const sigset_t signals = interrupt_signals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
}

bool is_interrupted() {
  sigset_t pending;
  sigpending(&pending);
  return sigismember(&pending, SIGINT) == 1 || sigismember(&pending, SIGTERM) == 1;
}

void throw_if_interrupted() {
  if (is_interrupted()) throw Interrupted();
}

InterruptibleWait::InterruptibleWait() {
  const sigset_t signals = interrupt_signals();
  signals_ = opened(signalfd(-1, &signals, SFD_CLOEXEC), "watch for Ctrl-C");
}

// The signal is never read, so it wakes every thread that waits, now or later.
bool InterruptibleWait::poll(std::span<pollfd> events, int timeout_ms) const {
  std::vector<pollfd> all(events.begin(), events.end());
  all.push_back({signals_.number(), POLLIN, 0});
  int ready = 0;
  while ((ready = ::poll(all.data(), all.size(), timeout_ms)) < 0) {
    if (errno != EINTR) throw_system_error("wait");
  }
  if (all.back().revents != 0) throw Interrupted();
  std::copy_n(all.begin(), events.size(), events.begin());
  return ready > 0;
}

bool InterruptibleWait::until_readable(int descriptor, int timeout_ms) const {
  pollfd event{descriptor, POLLIN, 0};
  return poll({&event, 1}, timeout_ms);
}

}  // namespace judge
