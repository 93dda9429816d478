#pragma once

#include <optional>

#include "judging/timeouts.hpp"
#include "workspace/open_problem.hpp"

namespace judge {

// One block of the solution's code, and how often it ran.
struct Spot {
  std::uint64_t address;
  std::uint64_t count;
};

struct Cost {
  double work = 0;                      // Blocks of code, or else milliseconds of CPU.
  std::vector<Spot> spots{};            // Each block that ran.
  Usage usage{};                        // Of the run that measured it.
  std::optional<CaseResult> failure{};  // If the ordinary build passes a limit, or crashes.
};

// The counting build takes longer on an input than the search can wait.
struct TooSlowToCount : std::exception {};

// Measures what an input costs a solution. Where the compiler allows it counts, so that noise
// cannot steer a search.
class WorkMeter {
 public:
  // `search_seconds` is the time that the whole search has.
  WorkMeter(OpenProblem& open, Program ordinary, const ProgramSpec& source, BuildOptions options,
            double search_seconds);

  bool counts() const { return counting_.has_value() && wants_counts_; }
  void count_if_possible(bool wanted) { wants_counts_ = wanted; }

  Cost measure(Worker& worker, const Capture& input) const;
  // The same through a fork server, but a failure is that of a fresh run.
  Cost measure_forked(Worker& worker, const Capture& input) const;
  // Nothing if the run does not end well, which may be only because counting slows it down.
  std::optional<Cost> try_measure(Worker& worker, const Capture& input,
                                  double counting_seconds) const;
  // On the ordinary build. The verdict is RAN unless it passes a limit or crashes.
  CaseResult run(Worker& worker, const Capture& input) const;

  // The file and the line of a spot, if they can be told.
  std::string place_of(const Spot& spot) const;

 private:
  std::optional<Program> counting_build(const ProgramSpec& source, BuildOptions options) const;
  Execution execute(Worker& worker, const Program& program, const Limits& limits,
                    const Capture& input) const;

  OpenProblem& open_;
  const CaseJudge& case_judge_;
  Program ordinary_;
  std::optional<Program> counting_;
  bool wants_counts_ = true;
  double search_seconds_;
  mutable TimeoutConfirmer confirmer_;
};

}  // namespace judge
