#pragma once

#include <atomic>
#include <functional>
#include <memory>
#include <mutex>
#include <shared_mutex>

#include "model/result.hpp"

namespace judge {

// Lets work go on side by side, or one piece of it alone.
class RunGate {
 public:
  template <class Work>
  auto together(const Work& work) {
    std::unique_lock in_queue(queue_);
    const std::shared_lock running(running_);
    in_queue.unlock();
    return work();
  }

  template <class Work>
  auto alone(const Work& work) {
    const std::scoped_lock in_queue(queue_);
    const std::unique_lock running(running_);
    return work();
  }

 private:
  std::shared_mutex running_;
  std::mutex queue_;  // Keeps new work from overtaking what waits to be alone.
};

// Load can push a run over its time limit, so a doubtful TLE is run again with no other run beside
// it, and the second result counts. Threads share one of these.
class TimeoutConfirmer {
 public:
  struct Conditions {
    bool parallel = false;
    bool interactive = false;
    bool confirms_each = false;  // Otherwise one confirmed TLE vouches for later stopped runs.
  };
  // Solutions that are judged at the same time share a gate.
  explicit TimeoutConfirmer(Conditions conditions,
                            std::shared_ptr<RunGate> gate = std::make_shared<RunGate>())
      : conditions_(conditions), gate_(std::move(gate)) {}

  CaseResult judge(const std::function<CaseResult()>& run);

 private:
  bool is_doubtful(const CaseResult& result) const;

  Conditions conditions_;
  std::atomic<bool> too_slow_alone_ = false;
  std::shared_ptr<RunGate> gate_;
};

}  // namespace judge
