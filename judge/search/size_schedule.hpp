#pragma once

#include <cstddef>
#include <limits>
#include <mutex>

#include "base/deadline.hpp"
#include "model/problem.hpp"

namespace judge {

// Chooses the size, from 1 to 100, of each input of a stress run. While the programs are quick,
// that follows from the run's number alone. Threads may share this.
class SizeSchedule {
 public:
  SizeSchedule(std::size_t runs, double seconds) : runs_(runs), deadline_(seconds) {}

  std::size_t size_of(std::size_t run) const;

  // The inputs may be far too large for a brute force, so they stop growing where it slows down.
  // Returns whether this one was too large.
  bool note_reference_time(std::size_t size, double ms);
  std::size_t ceiling() const;

 private:
  std::size_t runs_;
  Deadline deadline_;
  mutable std::mutex mutex_;
  std::size_t ceiling_ = GeneratorCall::largest_size;
  double quickest_ms_ = std::numeric_limits<double>::infinity();
};

}  // namespace judge
