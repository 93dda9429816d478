#include "platform/interrupt.hpp"

#include <poll.h>
#include <sys/signalfd.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <string_view>
#include <thread>
#include <tuple>
#include <vector>

#include "base/error.hpp"

namespace judge {
namespace {

// take_time_to_save sends this. It is never handled, and where it is not blocked it is ignored.
constexpr int saving_signal = SIGURG;

sigset_t signal_set(std::initializer_list<int> numbers) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : numbers) sigaddset(&signals, number);
  return signals;
}

void end_when_overdue(const Descriptor& interrupts) {
  pollfd interrupt{interrupts.number(), POLLIN, 0};
  while (poll(&interrupt, 1, -1) <= 0) continue;
  const sigset_t saving = signal_set({saving_signal});
  constexpr timespec patience{.tv_sec = 0, .tv_nsec = 700'000'000};
  if (sigtimedwait(&saving, nullptr, &patience) > 0) sleep(10);
  constexpr std::string_view last_words = "\njudge: interrupted\n";
  if (pollfd room{STDERR_FILENO, POLLOUT, 0}; poll(&room, 1, 0) > 0) {
    std::ignore = write(STDERR_FILENO, last_words.data(), last_words.size());
  }
  _exit(128 + SIGINT);
}

Descriptor watch_for_interrupts() {
  const sigset_t signals = signal_set({SIGINT, SIGTERM});
  return opened(signalfd(-1, &signals, SFD_CLOEXEC), "watch for Ctrl-C");
}

}  // namespace

void defer_interrupts() {
  const sigset_t signals = signal_set({SIGINT, SIGTERM, saving_signal});
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread(end_when_overdue, watch_for_interrupts()).detach();
}

void take_time_to_save() {
  kill(getpid(), saving_signal);
}

bool is_interrupted() {
  sigset_t pending;
  sigpending(&pending);
  return sigismember(&pending, SIGINT) == 1 || sigismember(&pending, SIGTERM) == 1;
}

void throw_if_interrupted() {
  if (is_interrupted()) throw Interrupted();
}

InterruptibleWait::InterruptibleWait() : signals_(watch_for_interrupts()) {}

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
