#pragma once

#include <atomic>
#include <deque>
#include <limits>
#include <map>
#include <mutex>

#include "authoring/strength/mutant_builder.hpp"
#include "base/deadline.hpp"

namespace judge {

// Keeps the mutants' programs, and runs them on the cases. No two threads may work on one mutant.
class MutantJudge {
 public:
  // The results are the solution's own, and tell what each case costs. There must be one at least.
  MutantJudge(OpenProblem& open, const MutantBuilder& builder, std::vector<CaseResult> cases);

  // Builds all that have a switch. It is an error if the solution fails when it is built like them.
  void build_first();
  // Builds others one by one while there is time. Returns whether any are left.
  bool build_more(const Deadline& deadline);

  // Runs the mutant on the cases that it has not met, until one catches it or the rest would cost
  // more than that.
  void run_cases(Worker& worker, std::size_t mutant,
                 double most_ms = std::numeric_limits<double>::infinity());

  // Nothing unless the mutant fails there because of its mistake. `solution_ms` is what the
  // solution takes on that case, whose name must be its own.
  std::optional<CaseResult> failure_on(Worker& worker, std::size_t mutant, const CaseRef& test,
                                       double solution_ms);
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

  // The solution without a mistake, but built and run as mutants are. Where it fails too, their
  // failures show nothing.
  struct Control {
    Build build;
    std::map<std::string, bool> has_passed;  // By the case's name.
  };

  // Returns the mutant, which may not have compiled, or nothing if none was waiting.
  std::optional<std::size_t> build_next();
  CaseResult judge(Worker& worker, const Program& program, const CaseRef& test) const;
  bool passes(Worker& worker, Control& control, const CaseRef& test);
  Control& plain_copy();

  OpenProblem& open_;
  const MutantBuilder& builder_;
  std::vector<CaseResult> cases_;
  Control switched_off_;
  Control plain_copy_;
  std::once_flag is_copy_built_;
  std::once_flag is_judge_error_noted_;
  std::once_flag is_copy_failure_noted_;
  std::vector<State> states_;
  std::mutex mutex_;
  std::deque<std::size_t> waiting_;  // For a build of their own.
  std::atomic<std::size_t> uncompilable_ = 0;
  std::vector<std::size_t> catches_;  // By case.
};

}  // namespace judge
