#pragma once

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
  // How long the reference may take before that is so.
  double affordable_ms() const;
  void leave_out(const Deadline& pause) { deadline_.leave_out(pause); }
  void stop_below(std::size_t size);
  // It is 0 if even the smallest inputs are too much.
  std::size_t ceiling() const;

  // One large input takes as long as hundreds of small ones, which find more. So in a search that
  // goes by the clock, large ones get only a part of the time.
  // Any run, however small, may have to spend `start_ms` on starting its programs afresh.
  void note_run_time(std::size_t size, double ms, double start_ms);

 private:
  std::size_t runs_;
  Deadline deadline_;
  mutable std::recursive_mutex mutex_;
  std::size_t ceiling_ = GeneratorCall::largest_size;
  double quickest_ms_ = std::numeric_limits<double>::infinity();
  double quickest_run_ms_ = std::numeric_limits<double>::infinity();
  std::size_t least_costly_size_ = GeneratorCall::largest_size + 1;
  double costly_lead_ms_ = 0;  // How much more time the costly runs have had than the others.
};

}  // namespace judge
