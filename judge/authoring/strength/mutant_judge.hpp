#pragma once

#include <atomic>
#include <deque>
#include <limits>
#include <mutex>

#include "authoring/strength/mutant_builder.hpp"
#include "base/deadline.hpp"

namespace judge {

// Keeps the mutants' programs, and runs them on the cases. No two threads may work on one mutant.
class MutantJudge {
 public:
  // The run is the solution's own, and tells what each case costs.
  MutantJudge(OpenProblem& open, const MutantBuilder& builder, const RunResult& run);

  // Builds all that have a switch. It is an error if the solution fails when it is built like them.
  void build_first();
  // Builds others one by one while there is time. Returns whether any are left.
  bool build_more(const Deadline& deadline);

  // Runs the mutant on the cases that it has not met, until one catches it or the rest would cost
  // more than that.
  void run_cases(Worker& worker, std::size_t mutant,
                 double most_ms = std::numeric_limits<double>::infinity());

  // `solution_ms` is what the solution takes on that case.
  CaseResult judge(Worker& worker, std::size_t mutant, const CaseRef& test, double solution_ms);
  // The mutant, to be stopped once it takes far longer than the solution.
  Program hurried(std::size_t mutant, double solution_ms) const;

  // The mutants that are built, and that no case has caught so far.
  std::vector<std::size_t> survivors() const;
  bool has_met_all_cases(std::size_t mutant) const { return states_[mutant].unmet.empty(); }
  std::size_t built() const;
  std::size_t unbuilt() const { return states_.size() - built() - uncompilable_; }
  // Nothing if it is not built. One that passes every case is unexposed, for all that this knows.
  std::optional<Mutant> result(std::size_t mutant) const;

 private:
  struct State {
    std::optional<Program> program;
    bool is_switched = false;
    std::vector<std::size_t> unmet;  // Cases, by their place in the run.
    std::optional<CaseResult> failure;
  };

  void build_while(const std::function<bool()>& has_time, Worker& worker);
  bool passes_first_cases(Worker& worker, const Program& unchanged) const;
  void require_copy_to_pass(Worker& worker) const;

  OpenProblem& open_;
  const MutantBuilder& builder_;
  const std::vector<CaseResult>& cases_;
  std::vector<State> states_;
  std::mutex mutex_;
  std::deque<std::size_t> waiting_;  // For a build of their own.
  std::atomic<std::size_t> uncompilable_ = 0;
  std::vector<std::size_t> catches_;  // By case.
};

}  // namespace judge
