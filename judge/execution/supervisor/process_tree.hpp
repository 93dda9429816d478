#pragma once

#include <sys/types.h>

#include <cstdint>
#include <vector>

namespace judge::supervisor {

std::vector<pid_t> children_of(pid_t parent);

// Everything below this process, as /proc shows it at one moment.
class ProcessTree {
 public:
  ProcessTree();

  double cpu_seconds() const { return cpu_seconds_; }

  // Pages that forked processes share are counted once, if that decides about the limit.
  std::int64_t memory_kib(std::int64_t limit_kib) const;

  // How long its threads have been ready to run, but without a core.
  double queued_seconds() const;

 private:
  std::vector<pid_t> members_;
  double cpu_seconds_ = 0;
  std::int64_t resident_kib_ = 0;
  std::int64_t largest_kib_ = 0;
};

}  // namespace judge::supervisor
