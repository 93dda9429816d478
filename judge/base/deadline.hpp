#pragma once

#include <algorithm>
#include <chrono>

namespace judge {

class Deadline {
 public:
  explicit Deadline(double seconds) : seconds_(seconds) {}

  double elapsed_seconds() const {
    return std::chrono::duration<double>(Clock::now() - start_).count();
  }
  double remaining_seconds() const { return std::max(seconds_ - elapsed_seconds(), 0.0); }
  bool passed() const { return elapsed_seconds() >= seconds_; }
  // The time since the other was made does not count.
  void leave_out(const Deadline& pause) { start_ += Clock::now() - pause.start_; }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point start_ = Clock::now();
  double seconds_;
};

}  // namespace judge
