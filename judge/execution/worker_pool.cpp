#include "execution/worker_pool.hpp"

#include <atomic>
#include <exception>
#include <map>
#include <mutex>
#include <thread>

namespace judge {

void WorkerPool::for_each_until(std::size_t count,
                                const std::function<Next(Worker&, std::size_t)>& task) {
  std::atomic<std::size_t> next = 0;
  std::atomic<bool> stopped = false;
  std::mutex mutex;
  std::map<std::size_t, std::exception_ptr> failures;
  const auto work = [&](Worker& worker) {
    for (std::size_t index = 0; !stopped && (index = next++) < count;) {
      try {
        if (task(worker, index) == Next::stop) stopped = true;
      } catch (...) {
        stopped = true;
        const std::scoped_lock lock(mutex);
        failures[index] = std::current_exception();
      }
    }
  };
  {
    std::vector<std::jthread> threads;
    for (std::size_t i = 1; i < std::min(size(), count); ++i) {
      threads.emplace_back(work, std::ref(workers_[i]));
    }
    work(first());
  }
  if (!failures.empty()) std::rethrow_exception(failures.begin()->second);
}

void WorkerPool::cut_off_at(const std::optional<Deadline>& deadline) {
  for (Worker& worker : workers_) worker.cut_off_at(deadline);
}

}  // namespace judge
