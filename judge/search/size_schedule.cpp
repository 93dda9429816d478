#include "search/stress.hpp"

#include <algorithm>

namespace judge {

// Small inputs make the best counterexamples, so over the first 200 runs the size grows with the
// square of the run's number. Then it cycles. If those runs are not done in a third of the time,
// the clock takes over, and reaches the largest size with a sixth to go.
std::size_t SizeSchedule::size_of(std::size_t run) const {
  const std::size_t climb = std::min<std::size_t>(runs_, 200);
  const std::size_t span = ceiling() - 1;
  if (run >= climb) return 1 + span * (run % 100) / 99;
  const double elapsed = deadline_.elapsed_seconds();
  const double spent = elapsed / (elapsed + deadline_.remaining_seconds());
  const double by_time = std::clamp(2 * (spent - 1.0 / 3), 0.0, 1.0);
  return 1 + std::max(span * run * run / std::max<std::size_t>((climb - 1) * (climb - 1), 1),
                      static_cast<std::size_t>(static_cast<double>(span) * by_time));
}

bool SizeSchedule::note_reference_time(std::size_t size, double ms) {
  const std::scoped_lock lock(mutex_);
  quickest_ms_ = std::min(quickest_ms_, ms);
  // What is slow at any size gains nothing from smaller inputs, and a long search can afford more.
  const double affordable_ms =
      std::max({250.0, 3 * quickest_ms_,
                1000 * std::min(deadline_.elapsed_seconds() / 10, deadline_.remaining_seconds())});
  if (size > 1 && ms > affordable_ms) {
    ceiling_ = std::min(ceiling_, size - 1);
    return true;
  }
  if (size == ceiling_ && ms < affordable_ms / 2) {
    ceiling_ = std::min(ceiling_ + 2, GeneratorCall::largest_size);
  }
  return false;
}

std::size_t SizeSchedule::ceiling() const {
  const std::scoped_lock lock(mutex_);
  return ceiling_;
}

}  // namespace judge
