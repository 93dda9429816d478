#include "search/size_schedule.hpp"

#include <cmath>

namespace judge {

// Small inputs make the best counterexamples, so over the first 200 runs the size grows with the
// square of the run's number. Then it cycles. If those runs are not done in a third of the time,
// the clock takes over, and reaches the largest size with a sixth to go.
std::size_t SizeSchedule::size_of(std::size_t run) const {
  const std::scoped_lock lock(mutex_);
  const std::size_t climb = std::min<std::size_t>(runs_, 200);
  const std::size_t span = std::max<std::size_t>(ceiling_, 1) - 1;
  if (costly_lead_ms_ > 0 && std::isfinite(deadline_.remaining_seconds())) {
    return 1 + std::min(span, least_costly_size_ * 2 / 3) * (run % 100) / 99;
  }
  if (run >= climb) return 1 + span * (run % 100) / 99;
  const double elapsed = deadline_.elapsed_seconds();
  const double spent = elapsed / (elapsed + deadline_.remaining_seconds());
  const double by_time = std::clamp(2 * (spent - 1.0 / 3), 0.0, 1.0);
  return 1 + std::max(span * run * run / std::max<std::size_t>((climb - 1) * (climb - 1), 1),
                      static_cast<std::size_t>(static_cast<double>(span) * by_time));
}

// What is slow at any size gains nothing from smaller inputs, and a long search can afford more.
double SizeSchedule::affordable_ms() const {
  const std::scoped_lock lock(mutex_);
  return std::max(
      {250.0, std::isfinite(quickest_ms_) ? 3 * quickest_ms_ : 0,
       1000 * std::min(deadline_.elapsed_seconds() / 10, deadline_.remaining_seconds())});
}

bool SizeSchedule::note_reference_time(std::size_t size, double ms) {
  const std::scoped_lock lock(mutex_);
  quickest_ms_ = std::min(quickest_ms_, ms);
  if (size > 1 && ms > affordable_ms()) {
    stop_below(size);
    return true;
  }
  if (size == ceiling_ && ms < affordable_ms() / 2) {
    ceiling_ = std::min(ceiling_ + 2, GeneratorCall::largest_size);
  }
  return false;
}

void SizeSchedule::stop_below(std::size_t size) {
  const std::scoped_lock lock(mutex_);
  ceiling_ = std::min(ceiling_, size - 1);
}

std::size_t SizeSchedule::ceiling() const {
  const std::scoped_lock lock(mutex_);
  return ceiling_;
}

void SizeSchedule::note_run_time(std::size_t size, double ms, double start_ms) {
  const std::scoped_lock lock(mutex_);
  quickest_run_ms_ = std::min(quickest_run_ms_, ms);
  const bool is_costly = ms > 15 + quickest_run_ms_ + 2 * std::max(quickest_run_ms_, start_ms);
  if (is_costly) least_costly_size_ = std::min(least_costly_size_, size);
  costly_lead_ms_ += is_costly ? ms : -ms;
}

}  // namespace judge
