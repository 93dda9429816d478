#pragma once

#include "judging/timeouts.hpp"
#include "search/stress.hpp"

namespace judge {

// What a search with generators and a search with a shape share: the loop over the runs, the first
// failure, and the figures for the case that there is none.
class StressRun {
 public:
  StressRun(Context& context, const InputTester& tester, const StressPlan& plan);

 protected:
  using Attempt = std::function<std::optional<StressFailure>(Worker&, std::size_t run)>;

  struct Stage {
    std::size_t runs = 0;
    std::size_t unfinished = 0;   // The end of the time cut them off.
    std::size_t rejected = 0;     // By the validator.
    std::size_t passed_over = 0;  // The reference failed, so the input may not be allowed.

    std::size_t finished() const { return runs - unfinished - rejected - passed_over; }
  };

  // Goes on with the stage until it has `runs`, that share of the time is over, or one fails.
  void search(Stage& stage, std::size_t runs, double share, const Attempt& attempt);
  // A failure counts only in fresh runs, and a time-out only if it happens again. The end of the
  // search does not cut that off.
  InputTester::Outcome confirmed(Worker& worker,
                                 const std::function<InputTester::Outcome()>& attempt);
  std::optional<StressFailure> failure_in(InputTester::Outcome outcome, const std::string& call,
                                          const Capture& input);

  StressResult failed();
  // It is an error if no run was judged.
  StressResult all_clear(std::size_t judged, std::size_t unfinished);

  Context& context_;
  const InputTester& tester_;
  const StressPlan& plan_;
  Deadline deadline_;
  std::optional<StressFailure> failure_;
  std::mutex mutex_;

 private:
  static constexpr std::size_t most_answers_kept = 10'000;

  void measure_slowest_afresh();
  void warn_if_answers_are_alike();

  std::vector<std::size_t> answers_;  // The hashes of the reference's first outputs.
  TimeoutConfirmer confirmer_;
  std::size_t runs_ = 0;  // Of all stages.
  StressResult result_;
  std::optional<std::string> slowest_input_;  // Unless its run was too long to have been forked.
  std::atomic<std::size_t> unrepeated_ = 0;   // Failures that a fresh run did not show.
};

StressResult stress_with_generators(Context& context, const InputTester& tester,
                                    const std::vector<StressGenerator>& generators,
                                    const StressPlan& plan);
StressResult stress_with_shape(Context& context, const InputTester& tester,
                               const ProblemShape& shape, const StressPlan& plan,
                               const CheckedBuilder& build_checked);

}  // namespace judge
