#pragma once

#include <sys/types.h>

#include <climits>
#include <cstdint>
#include <vector>

namespace judge {

std::vector<pid_t> children_of(pid_t parent);

// Everything below a process, as /proc shows it at one moment.
class ProcessTree {
 public:
  // It stops looking once it has seen more than `most_tasks` processes and threads.
  explicit ProcessTree(pid_t root, int most_tasks = INT_MAX);

  std::int64_t tasks() const { return tasks_; }

  double cpu_seconds() const { return cpu_seconds_; }

  // Pages that forked processes share are counted once, and files in memory are added, if that
  // decides about the limit. `detached_kib` is shared memory of theirs that no process need hold.
  std::int64_t memory_kib(std::int64_t limit_kib, std::int64_t detached_kib) const;

  // The largest stack of a main thread.
  std::int64_t stack_kib() const;
  // The deepest stack of any thread. It stops the processes to look, so it is for the end of a run.
  std::int64_t deepest_thread_stack_kib() const;
  // Whether any thread is running, or waits for nothing but a core.
  bool is_runnable() const;
  // Whether any process sleeps for a set time, as opposed to waiting for input.
  bool sleeps_on_timer() const;

 private:
  std::int64_t memory_files_kib(std::int64_t harmless_kib) const;

  std::vector<pid_t> members_;
  std::vector<pid_t> threaded_;
  std::int64_t tasks_ = 0;
  bool runnable_ = false;
  double cpu_seconds_ = 0;
  std::int64_t resident_kib_ = 0;
  std::int64_t largest_kib_ = 0;
};

}  // namespace judge
