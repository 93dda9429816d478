#pragma once

#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <cstdint>
#include <optional>

namespace judge {

// What the kernel is to count, in the terms of perf_event_open.
struct CountedEvent {
  std::uint32_t type = PERF_TYPE_HARDWARE;
  std::uint64_t number = PERF_COUNT_HW_CPU_CYCLES;
  bool includes_kernel = true;  // Where a program that flushes each line spends its time.
};

// Counts an event in the programs that this thread starts from now on, and in their descendants.
// Most virtual machines have no counters, and most systems keep those in the kernel from users.
class ProcessorCounter {
 public:
  explicit ProcessorCounter(const std::optional<CountedEvent>& event) {
    if (!event) return;
    perf_event_attr wanted{};
    wanted.size = sizeof wanted;
    wanted.type = event->type;
    wanted.config = event->number;
    wanted.exclude_kernel = !event->includes_kernel;
    wanted.disabled = wanted.enable_on_exec = wanted.inherit = wanted.exclude_hv = true;
    wanted.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
    descriptor_ =
        static_cast<int>(syscall(SYS_perf_event_open, &wanted, 0, -1, -1, PERF_FLAG_FD_CLOEXEC));
  }
  ProcessorCounter(const ProcessorCounter&) = delete;
  ProcessorCounter& operator=(const ProcessorCounter&) = delete;
  ~ProcessorCounter() {
    if (descriptor_ >= 0) close(descriptor_);
  }

  // 0 if there is no counter, or it missed a part: it may be shared, or be on one kind of core.
  std::uint64_t count() const {
    std::array<std::uint64_t, 3> reading{};
    if (descriptor_ < 0 || read(descriptor_, reading.data(), sizeof reading) < 0) return 0;
    const auto [count, time_enabled, time_running] = reading;
    return time_running == time_enabled ? count : 0;
  }

 private:
  int descriptor_ = -1;
};

}  // namespace judge
