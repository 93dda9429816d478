#include <fmt/core.h>

#include <deque>

#include "search/coverage.hpp"
#include "search/shrink/edits.hpp"
#include "search/size_schedule.hpp"
#include "search/stress_run.hpp"
#include "shape/invent.hpp"

namespace judge {
namespace {

// The stages of a search with real bounds: the most runs of each, and its share of the time.
constexpr std::size_t first_small_runs = 1500;
constexpr double first_small_share = 0.25;
constexpr double full_size_share = 0.2;
constexpr std::size_t checked_runs = 240;
constexpr double checked_share = 0.2;

// Sizes go from 1 to 100.
constexpr std::size_t size_that_any_reference_takes = 10;
constexpr std::size_t size_that_most_references_take = 20;
constexpr std::size_t largest_small_checked_size = 60;
constexpr std::size_t checked_runs_for_one_at_full_size = 8;

constexpr double reference_gives_up_ms = 5000;  // A failure this late is taken for slowness.

std::string invention(std::uint64_t seed, std::size_t size) {
  return fmt::format("shape --invent {} --size {}", seed, size);
}

class ShapeStress : public StressRun {
 public:
  ShapeStress(Context& context, const InputTester& tester, const ProblemShape& shape,
              const StressPlan& plan)
      : StressRun(context, tester, plan),
        shape_(shape),
        has_real_bounds_(shape.has_real_bounds()),
        is_unconfirmed_(has_real_bounds_ && tester.rests_on_guess(shape.shape)),
        alone_(std::make_shared<InputTester>(tester, tester.solution())) {
    for (std::size_t each = 0; each < (has_real_bounds_ ? magnitudes : 1); ++each) {
      sizes_.emplace_back(plan.runs, plan.seconds);
    }
  }

  StressResult run(const CheckedBuilder& build_checked) {
    const auto small = [&](Worker& worker, std::size_t run) { return try_small(worker, run); };
    // The other two stages come early, since each finds at once what small inputs never would.
    if (has_real_bounds_) {
      search(small_, std::min(plan_.runs, first_small_runs), first_small_share, small);
      search(full_, std::min<std::size_t>(plan_.runs, full_size_cycle), full_size_share,
             [&](Worker& worker, std::size_t run) {
               return try_invented(full_, worker, full_size_seed(run), GeneratorCall::largest_size);
             });
      const Deadline building(0);
      const std::optional<Program> program = failure_ ? std::nullopt : build_checked();
      deadline_.leave_out(building);
      for (SizeSchedule& sizes : sizes_) sizes.leave_out(building);
      if (program) {
        checked_ = std::make_shared<InputTester>(tester_, *program);
        search(checked_stage_, std::min(plan_.runs, checked_runs), checked_share,
               [&](Worker& worker, std::size_t run) { return try_checked(worker, run); });
      }
    }
    search(small_, plan_.runs, 1, small);
    return failure_ ? failed() : summary();
  }

 private:
  StressResult summary() {
    if (small_.rejected + full_.rejected >= small_.runs + full_.runs) {
      throw Error(
          "the validator rejects every input of the shape; edit that, or name a --generator. "
          "It saw {}, and says of the last: {}",
          small_.runs + full_.runs, objection_);
    }
    if (judged_ == 0 && !reference_crash_.empty()) {
      throw Error("on every input, " + reference_crash_);
    }
    StressResult result = all_clear(judged_, small_.unfinished + too_slow_);
    if (!reference_crash_.empty()) {
      context_.observer.note("{} not compared; on one, {}",
                             counted(crashes_, "input") + (crashes_ == 1 ? " was" : " were"),
                             reference_crash_);
    }
    if (distrusted_ > 0) {
      context_.observer.note(
          "not counted: {} on which the outputs differ, since the reference answers at once there "
          "but is far slower on smaller ones; assert its limits in it",
          counted(distrusted_.load(), "input"));
    }
    if (sizes_[0].ceiling() < GeneratorCall::largest_size && !has_real_bounds_) {
      context_.observer.note(
          "the reference is slow, so the inputs stopped growing at size {} of 100",
          sizes_[0].ceiling());
    }
    result.also_checked = also_checked();
    result.is_partial |=
        distrusted_ > 0 || (has_real_bounds_ && (full_.finished() == 0 || full_.unfinished > 0));
    result.rejected = small_.rejected + full_.rejected + checked_stage_.rejected;
    result.reached = coverage_.text(shape_.shape);
    return result;
  }

  Words also_checked() const {
    if (full_.runs == 0) return {};
    Words lines{"at full size: " + counted(full_.finished(), "run")};
    if (full_.unfinished > 0) {
      lines[0] += fmt::format(", and {} that did not end in time; give it more --seconds",
                              full_.unfinished);
    } else if (full_.rejected == full_.runs) {
      lines[0] += ", since the validator rejects each; a --generator can make valid ones";
    } else if (full_.finished() == 0) {
      lines[0] += ", since the reference fails on each; leave out --reference to try them";
    }
    if (lone_runs_ > 0) {
      lines.push_back("without the reference, which is slow or fails on such inputs: " +
                      counted(lone_runs_.load(), "more run"));
    }
    lines.push_back(checked_ ? "with UBSan, for overflows: " +
                                   counted(checked_stage_.finished(), "more run")
                             : "not with UBSan, which is for C and C++ without --debug");
    return lines;
  }

  std::uint64_t full_size_seed(std::size_t run) const {
    return plan_.seed - plan_.seed % full_size_cycle + run;
  }

  SizeSchedule& sizes_for(std::uint64_t seed, std::size_t size) {
    return sizes_[has_real_bounds_ ? magnitude_of(seed, size) : 0];
  }

  std::optional<StressFailure> try_small(Worker& worker, std::size_t run) {
    SizeSchedule& sizes = sizes_for(plan_.seed + run, 1);
    const std::size_t size = sizes.size_of(run);
    const Deadline clock(0);
    std::optional<StressFailure> failure = try_invented(small_, worker, plan_.seed + run, size);
    const double ms = 1000 * clock.elapsed_seconds();
    if (run == 0) start_ms_ = ms;
    if (has_real_bounds_) sizes.note_run_time(size, ms, start_ms_);
    return failure;
  }

  // Some seeds may give no input, if the shape is tight.
  std::optional<Instance> invented(std::uint64_t seed, std::size_t size) {
    std::optional<Instance> instance = invent_small(shape_.shape, seed, size);
    if (instance) has_invented_ = true;
    if (has_invented_) return instance;
    throw Error("no input has the shape {}: its ranges and traits do not go together",
                shape_.origin);
  }

  InputTester::Outcome try_input(Worker& worker, const InputTester& tester, const Capture& input,
                                 double reference_seconds = InputTester::endless) {
    return confirmed(worker, [&] {
      return tester.try_input(worker, input, {true, false}, reference_seconds);
    });
  }

  bool is_rejected(Stage& stage, Worker& worker, const Capture& input) {
    const std::optional<std::string> objection =
        worker.screened([&] { return tester_.objection(worker, input); },
                        [](const auto& said) { return said.has_value(); });
    if (!objection) return false;
    const std::scoped_lock lock(mutex_);
    objection_ = *objection;
    ++stage.rejected;
    return true;
  }

  void count_reference_crash(const std::string& failure) {
    const std::scoped_lock lock(mutex_);
    reference_crash_ = failure;
    ++crashes_;
  }

  bool is_passed_over(Stage& stage, const InputTester::Outcome& outcome) {
    if (!outcome.reference_failure || !is_unconfirmed_) return false;
    count_reference_crash(*outcome.reference_failure);
    const std::scoped_lock lock(mutex_);
    ++stage.passed_over;
    return true;
  }

  std::optional<StressFailure> try_invented(Stage& stage, Worker& worker, std::uint64_t seed,
                                            std::size_t size) {
    const std::optional<Instance> instance = invented(seed, size);
    if (!instance) return std::nullopt;
    const Capture input = Capture::of(instance_text(shape_.shape, *instance));
    if (is_rejected(stage, worker, input)) return std::nullopt;
    std::optional<InputTester::Outcome> outcome = compared(worker, input, seed, size);
    if (!outcome) return try_alone(stage, worker, input, invention(seed, size));
    if (is_passed_over(stage, *outcome)) return std::nullopt;
    if (sizes_for(seed, size).note_reference_time(size, outcome->reference_ms) &&
        outcome->reference_ms > reference_gives_up_ms && outcome->reference_failure) {
      ++too_slow_;
      return std::nullopt;
    }
    if (has_real_bounds_ && outcome->counterexample &&
        outcome->counterexample->result.verdict == Verdict::WA &&
        is_reference_slower_on_less(worker, *instance, input.size(), outcome->reference_ms)) {
      for (SizeSchedule& sizes : sizes_) sizes.stop_below(size);
      ++distrusted_;
      return std::nullopt;
    }
    {
      const std::scoped_lock lock(mutex_);
      coverage_.add(*instance);
    }
    ++judged_;
    return failure_in(std::move(*outcome), invention(seed, size), input);
  }

  // A brute force that loops to 1 << n is slow from n = 28 or so, but quick and wrong from 31 on.
  // So the steps down are small enough to meet such an n.
  bool is_reference_slower_on_less(Worker& worker, const Instance& instance, std::size_t bytes,
                                   double ms) const {
    if (!tester_.has_reference() || tester_.is_interactive()) return false;
    const auto lesser = [](Value count) { return count - count / (count > 128 ? 2 : 10); };
    const double most_ms = std::max(100.0, 10 * ms);
    for (std::optional<Instance> less = instance;
         (less = cut_down(shape_.shape, std::move(*less), lesser));) {
      const Capture input = Capture::of(instance_text(shape_.shape, *less));
      if (input.size() >= std::exchange(bytes, input.size())) return false;
      if (tester_.answer_to(worker, input, most_ms / 1000).cpu_ms > most_ms &&
          !tester_.objection(worker, input)) {
        return true;
      }
    }
    return false;
  }

  // Nothing if the input is too much for a brute force, whose time or arrays may run out. The
  // tiniest inputs it must take.
  std::optional<InputTester::Outcome> compared(Worker& worker, const Capture& input,
                                               std::uint64_t seed, std::size_t size) {
    const std::size_t magnitude = magnitude_of(seed, size);
    if (!has_real_bounds_) return try_input(worker, tester_, input);
    if (size <= size_that_any_reference_takes && magnitude == 0) {
      return try_input(
          worker, tester_, input,
          is_unconfirmed_ ? 4 * sizes_[0].affordable_ms() / 1000 : InputTester::endless);
    }
    if (size > sizes_[magnitude].ceiling()) return std::nullopt;
    const double most_ms = std::max(sizes_[magnitude].affordable_ms(), sizes_[0].affordable_ms());
    InputTester::Outcome outcome = try_input(worker, tester_, input, most_ms / 1000);
    const bool has_crashed = outcome.reference_ms < most_ms;
    if (!outcome.reference_failure || (has_crashed && is_unconfirmed_)) return outcome;
    // Larger values make it no easier.
    for (std::size_t each = magnitude; each < magnitudes; ++each) sizes_[each].stop_below(size);
    if (has_crashed) count_reference_crash(*outcome.reference_failure);
    return std::nullopt;
  }

  std::optional<StressFailure> try_alone(Stage& stage, Worker& worker, const Capture& input,
                                         const std::string& call) {
    InputTester::Outcome outcome = try_input(worker, *alone_, input, 0);
    if (is_passed_over(stage, outcome)) return std::nullopt;
    ++lone_runs_;
    std::optional<StressFailure> failure = failure_in(std::move(outcome), call, input);
    if (failure) failure->tester = alone_;
    return failure;
  }

  // Such a build is slower and larger, so only a crash counts. At the full size it always starts
  // afresh, which costs little there and shows the crashes that a fork would hide.
  std::optional<StressFailure> try_checked(Worker& worker, std::size_t run) {
    const bool is_full_size = (run + 1) % checked_runs_for_one_at_full_size == 0;
    const std::uint64_t seed =
        is_full_size ? full_size_seed(run / checked_runs_for_one_at_full_size) : plan_.seed + run;
    const std::size_t size =
        is_full_size ? GeneratorCall::largest_size : 1 + run * 7 % largest_small_checked_size;
    const std::optional<Instance> instance = invented(seed, size);
    if (!instance) return std::nullopt;
    const Capture input = Capture::of(instance_text(shape_.shape, *instance));
    if (is_rejected(checked_stage_, worker, input)) return std::nullopt;
    const auto attempt = [&] {
      InputTester::Outcome outcome = checked_->try_input(worker, input, {true, false});
      const auto& failure = outcome.counterexample;
      return failure && failure->result.verdict == Verdict::RTE ? outcome : InputTester::Outcome();
    };
    std::optional<Counterexample> found =
        (is_full_size ? attempt() : confirmed(worker, attempt)).counterexample;
    if (!found) return std::nullopt;
    // What makes the reference crash too may not be allowed.
    if (is_unconfirmed_ && size <= size_that_most_references_take && tester_.has_reference() &&
        !checked_->spare_answer(worker, input)) {
      return std::nullopt;
    }
    return StressFailure{invention(seed, size), std::move(*found), std::nullopt, checked_};
  }

  const ProblemShape& shape_;
  bool has_real_bounds_;
  // Then an input on which the reference fails probably breaks the sentence that was not read.
  bool is_unconfirmed_;
  std::deque<SizeSchedule> sizes_;  // With real bounds, one for each magnitude of the values.
  std::shared_ptr<const InputTester> alone_;
  std::shared_ptr<const InputTester> checked_;
  Stage small_;
  Stage full_;
  Stage checked_stage_;
  std::size_t crashes_ = 0;      // Of the reference.
  std::string reference_crash_;  // The last of them.
  std::string objection_;        // The validator's last.
  std::atomic<bool> has_invented_ = false;
  std::atomic<std::size_t> judged_ = 0;  // Lone runs are left out: they vouch for no output.
  std::atomic<std::size_t> lone_runs_ = 0;
  std::atomic<std::size_t> too_slow_ = 0;
  std::atomic<double> start_ms_ = 0;  // The first run, whose input is tiny, starts the programs.
  std::atomic<std::size_t> distrusted_ = 0;  // Answers of the reference.
  Coverage coverage_;
};

}  // namespace

StressResult stress_with_shape(Context& context, const InputTester& tester,
                               const ProblemShape& shape, const StressPlan& plan,
                               const CheckedBuilder& build_checked) {
  return ShapeStress(context, tester, shape, plan).run(build_checked);
}

}  // namespace judge
