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
  void for_each(std::size_t count, const std::function<Next(Worker&, std::size_t)>& task);

  // For a few unlike jobs that need no worker, such as compiles.
  void all_of(const std::vector<std::function<void()>>& jobs);

 private:
  std::deque<Worker> workers_;
};

}  // namespace judge
