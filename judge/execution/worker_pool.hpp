#pragma once

#include <cstddef>
#include <deque>
#include <functional>
#include <vector>

#include "execution/runner.hpp"

namespace judge {

// What one thread needs to judge a case.
struct Worker {
  Runner runner;
  Runner partner;  // For a checker or an interactor.

  void cut_off_at(const std::optional<Deadline>& deadline) {
    runner.cut_off_at(deadline);
    partner.cut_off_at(deadline);
  }

  // For searches. Makes the attempt with programs that are forked from servers. If that `is_find`,
  // it is made again with fresh runs, and the second result counts.
  template <class Attempt, class Test>
  auto screened(const Attempt& attempt, const Test& is_find) {
    const std::size_t before = forked_runs();
    auto result = forking(attempt);
    if (forked_runs() > before && std::invoke(is_find, result)) return attempt();
    return result;
  }

  // The same for a result that only steers a search, and is never reported.
  template <class Attempt>
  auto forking(const Attempt& attempt) {
    const Forking permit(*this);
    return attempt();
  }

  void stop_forking() { trusts_forks_ = false; }

 private:
  class Forking {
   public:
    explicit Forking(Worker& worker) : worker_(worker) { allow(worker.trusts_forks_); }
    Forking(const Forking&) = delete;
    Forking& operator=(const Forking&) = delete;
    ~Forking() { allow(false); }

   private:
    void allow(bool forks) {
      worker_.runner.allow_forks(forks);
      worker_.partner.allow_forks(forks);
    }

    Worker& worker_;
  };

  std::size_t forked_runs() const { return runner.forked_runs() + partner.forked_runs(); }

  bool trusts_forks_ = true;
};

enum class Next { go_on, stop };

class WorkerPool {
 public:
  explicit WorkerPool(std::size_t size) : workers_(size) {
    if (size == 1) first().runner.work_alone();
    first().runner.start_early();
  }

  std::size_t size() const { return workers_.size(); }
  Worker& first() { return workers_.front(); }

  // Hands out 0, 1, 2, ... in order, until `count` or until a task says stop or throws. Tasks that
  // have begun are finished, so all below the one that stopped are done, with any number of
  // workers. The exception of the lowest index is thrown again.
  void for_each_until(std::size_t count, const std::function<Next(Worker&, std::size_t)>& task);

  template <class Task>
  void for_each(std::size_t count, const Task& task) {
    static_assert(std::is_void_v<std::invoke_result_t<Task, Worker&, std::size_t>>);
    for_each_until(count, [&](Worker& worker, std::size_t index) {
      task(worker, index);
      return Next::go_on;
    });
  }

  // For a few unlike jobs that need no worker, such as compiles.
  void all_of(const std::vector<std::function<void()>>& jobs) {
    for_each(jobs.size(), [&](Worker&, std::size_t index) { jobs[index](); });
  }

 private:
  friend class CutOff;
  void cut_off_at(const std::optional<Deadline>& deadline);

  std::deque<Worker> workers_;
};

// While this lives, any program that a worker still runs after that time is stopped, and throws
// OutOfTime. So a search ends on time, however slow its generator, reference or checker is.
class CutOff {
 public:
  CutOff(WorkerPool& workers, double seconds) : workers_(workers) {
    workers.cut_off_at(Deadline(seconds));
  }
  // A solution that starts just before the deadline may still time out, and be run again.
  CutOff(WorkerPool& workers, const Deadline& deadline, const Limits& limits)
      : CutOff(workers, deadline.remaining_seconds() + 2 * limits.stop_cpu_seconds() + 1) {}
  CutOff(const CutOff&) = delete;
  CutOff& operator=(const CutOff&) = delete;
  ~CutOff() { workers_.cut_off_at(std::nullopt); }

 private:
  WorkerPool& workers_;
};

}  // namespace judge
