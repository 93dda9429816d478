#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <shared_mutex>

#include "model/result.hpp"

namespace judge {

// Load can push a run over its time limit, so a doubtful TLE is run again with no other run beside
// it, and the second result counts. Threads share one of these.
class TimeoutConfirmer {
 public:
  struct Conditions {
    bool parallel = false;
    bool interactive = false;
    bool confirms_each = false;  // Otherwise one confirmed TLE vouches for later stopped runs.
  };
  explicit TimeoutConfirmer(Conditions conditions) : conditions_(conditions) {}

  CaseResult judge(const std::function<CaseResult()>& run);

 private:
  bool is_doubtful(const CaseResult& result) const;

  Conditions conditions_;
  std::atomic<bool> too_slow_alone_ = false;
  std::shared_mutex running_;  // Shared by ordinary runs, and held alone by a rerun.
  std::mutex queue_;           // Keeps new runs from overtaking a rerun that waits.
};

}  // namespace judge
