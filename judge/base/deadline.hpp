#pragma once

#include <chrono>

namespace judge {

class Deadline {
 public:
  explicit Deadline(double seconds) : seconds_(seconds) {}

  double elapsed_seconds() const {
    return std::chrono::duration<double>(Clock::now() - start_).count();
  }
  bool passed() const { return elapsed_seconds() >= seconds_; }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point start_ = Clock::now();
  double seconds_;
};

}  // namespace judge
