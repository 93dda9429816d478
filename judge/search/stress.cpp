#include "search/stress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <deque>
#include <map>
#include <unordered_set>

#include "base/error.hpp"
#include "judging/timeouts.hpp"
#include "search/size_schedule.hpp"
#include "shape/invent.hpp"

namespace judge {
namespace {

// The lengths and values that a search has tried, which is all that finding no failure vouches for.
struct Coverage {
  std::map<FieldId, std::pair<Interval, Interval>> by_field;

  void add(const Section& section) {
    for (FieldId id = 0; id < section.columns.size(); ++id) {
      auto& [lengths, values] = by_field[id];
      for (const Values& run : section.columns[id]) {
        lengths.add(std::ssize(run));
        for (const Value value : run) values.add(value);
      }
    }
  }

  // Such as "n in 2..5, a in 10..50, len(s) in 1..7".
  std::string text(const Shape& shape) const {
    Words parts;
    const auto add_part = [&](const std::string& name, Interval tried, int decimals) {
      if (tried.is_empty()) return;
      parts.push_back(fmt::format("{} in {}..{}", name, scaled_text(tried.low, decimals),
                                  scaled_text(tried.high, decimals)));
    };
    for (const auto& [id, tried] : by_field) {
      const Field& field = shape.fields[id];
      if (field.length && !field.length->is_exact()) {
        add_part(expression_text(shape, {0, id}), tried.first, 0);
      }
      if (field.type == Field::Type::number) add_part(field.name, tried.second, field.decimals);
    }
    return parts.empty() ? "inputs of one size" : join(parts, ", ");
  }
};

class StressRun {
 public:
  StressRun(Context& context, const InputTester& tester, const InputSource& source,
            const StressPlan& plan)
      : context_(context),
        tester_(tester),
        source_(source),
        plan_(plan),
        deadline_(plan.seconds),
        confirmer_({context.workers.size() > 1, tester.is_interactive(), true}),
        has_real_bounds_(source.shape &&
                         (source.shape->is_stated || !source.shape->shape.is_guess())),
        alone_(std::make_shared<InputTester>(tester, tester.solution())) {
    for (std::size_t each = 0; each < (has_real_bounds_ ? magnitudes : 1); ++each) {
      sizes_.emplace_back(plan.runs, plan.seconds);
    }
  }

  StressResult run(const std::function<std::optional<Program>()>& build_checked) {
    constexpr std::size_t full_size_runs = 36;
    constexpr std::size_t checked_runs = 240;
    const auto small = [&](Worker& worker, std::size_t run) { return try_run(worker, run); };
    // The other two stages come early, since each finds at once what small inputs never would.
    if (has_real_bounds_) {
      search(runs_, std::min<std::size_t>(plan_.runs, 1500), 0.25, small);
      search(full_runs_, std::min(plan_.runs, full_size_runs), 0.2,
             [&](Worker& worker, std::size_t run) {
               return try_invented(worker, plan_.seed + run, GeneratorCall::largest_size);
             });
      if (const std::optional<Program> program = failure_ ? std::nullopt : build_checked()) {
        checked_ = std::make_shared<InputTester>(tester_, *program);
        search(checked_runs_, std::min(plan_.runs, checked_runs), 0.2,
               [&](Worker& worker, std::size_t run) { return try_checked(worker, run); });
      }
    }
    search(runs_, plan_.runs, 1, small);
    result_.seconds = deadline_.elapsed_seconds();
    if (!failure_) return all_clear();
    if (!failure_->helper_failure) find_other_cause(*failure_);
    return {runs_ + full_runs_ + checked_runs_, result_.seconds, std::move(failure_)};
  }

 private:
  using Attempt = std::function<std::optional<StressFailure>(Worker&, std::size_t run)>;

  // Goes on from run `done` until `runs` are done, that share of the time is over, or one fails.
  void search(std::size_t& done, std::size_t runs, double share, const Attempt& attempt) {
    if (failure_ || (done > 0 && deadline_.passed())) return;
    std::map<std::size_t, StressFailure> failures;
    const Deadline deadline(share < 1 ? share * plan_.seconds : deadline_.remaining_seconds());
    const CutOff cut_off(context_.workers, deadline, tester_.limits());
    context_.workers.for_each_until(runs - done, [&, first = done](Worker& worker,
                                                                   std::size_t index) {
      std::optional<StressFailure> failure;
      try {
        failure = attempt(worker, first + index);
      } catch (const OutOfTime&) {
        if (&done == &runs_) ++unfinished_;
      }
      const std::scoped_lock lock(mutex_);
      ++done;
      const std::size_t all = runs_ + full_runs_ + checked_runs_;
      context_.observer.status(fmt::format("{} runs, {:.0f} a second", all,
                                           static_cast<double>(all) / deadline_.elapsed_seconds()));
      if (&done == &runs_ && done == sample_size) warn_if_repetitive();
      if (failure) failures.emplace(first + index, std::move(*failure));
      return failures.empty() && !deadline.passed() ? Next::go_on : Next::stop;
    });
    if (failures.empty()) return;
    done = failures.begin()->first + 1;
    failure_ = std::move(failures.begin()->second);
  }

  // Then an input on which the reference fails probably breaks the sentence that was not read.
  bool is_unconfirmed() const {
    return has_real_bounds_ && tester_.rests_on_guess(source_.shape.value().shape);
  }

  SizeSchedule& sizes_for(std::uint64_t seed, std::size_t size) {
    return sizes_[has_real_bounds_ ? magnitude_of(seed, size) : 0];
  }

  Words also_checked() const {
    if (full_runs_ == 0) return {};
    Words lines{"at full size: " + counted(full_runs_, "more run")};
    if (lone_runs_ > 0) {
      lines.push_back(
          fmt::format("without the reference, which cannot take such inputs: {} of all these",
                      lone_runs_.load()));
    }
    lines.push_back(checked_ ? "with UBSan, for overflows: " + counted(checked_runs_, "more run")
                             : "not with UBSan, which is for C and C++ without --debug");
    return lines;
  }

  StressResult all_clear() {
    if (runs_ < sample_size) warn_if_repetitive();
    if (rejected_ >= runs_ + full_runs_) {
      throw Error(
          "the validator rejects every input of the shape; edit that, or name a --generator");
    }
    if (judged_ == 0 && !reference_crash_.empty()) {
      throw Error("on every input, " + reference_crash_);
    }
    if (judged_ == 0) {
      throw Error(
          "no input was judged, because the reference or another helper did not finish in time; "
          "give it smaller inputs, or more --seconds");
    }
    if (unfinished_ > 0) {
      context_.observer.note(
          "not counted: {} on which the reference or another helper was too slow",
          counted(unfinished_, "run"));
    }
    if (!reference_crash_.empty()) {
      context_.observer.note("some inputs were not compared; on one, " + reference_crash_);
    }
    if (sizes_[0].ceiling() < GeneratorCall::largest_size && !has_real_bounds_) {
      context_.observer.note(
          "the reference is slow, so the inputs stopped growing at size {} of 100",
          sizes_[0].ceiling());
    }
    result_.also_checked = also_checked();
    result_.runs = runs_ - unfinished_;
    result_.rejected = rejected_;
    result_.reached = source_.shape ? coverage_.text(source_.shape->shape)
                                    : "inputs of up to " + counted(largest_bytes_, "byte");
    return result_;
  }

  std::optional<StressFailure> try_run(Worker& worker, std::size_t run) {
    SizeSchedule& sizes = sizes_for(plan_.seed + run, 1);
    const std::size_t size = sizes.size_of(run);
    if (source_.shape) {
      const Deadline clock(0);
      std::optional<StressFailure> failure = try_invented(worker, plan_.seed + run, size);
      if (has_real_bounds_) sizes.note_run_time(size, 1000 * clock.elapsed_seconds());
      return failure;
    }
    const StressGenerator& generator = source_.generators[run % source_.generators.size()];
    const Words arguments = generator.call.arguments_for(plan_.seed + run, size);
    std::string call = generator.call.generator.source.stem();
    for (const std::string& word : arguments) call += ' ' + shell_quote(word);
    std::optional<Helper::Product> made;
    InputTester::Outcome outcome;
    confirmer_.judge([&] {
      if (!made) remember(made.emplace(generator.helper.run(worker, arguments)).output);
      if (!made->failure) outcome = tester_.try_input(worker, made->output, {true, false});
      return outcome.counterexample ? outcome.counterexample->result : CaseResult();
    });
    if (made->failure) return StressFailure{call, {made->output.text()}, made->failure};
    ++judged_;
    return failure_in(std::move(outcome), call, made->output);
  }

  // Some seeds may give no input, if the shape is tight.
  std::optional<Instance> invented(std::uint64_t seed, std::size_t size) {
    std::optional<Instance> instance = invent_small(source_.shape.value().shape, seed, size);
    if (instance) has_invented_ = true;
    if (has_invented_) return instance;
    throw Error("no input has the shape {}: its ranges and traits do not go together",
                source_.shape->origin);
  }

  static std::string invention(std::uint64_t seed, std::size_t size) {
    return fmt::format("shape --invent {} --size {}", seed, size);
  }

  InputTester::Outcome confirmed(Worker& worker, const InputTester& tester, const Capture& input,
                                 double reference_seconds) {
    InputTester::Outcome outcome;
    confirmer_.judge([&] {
      outcome = tester.try_input(worker, input, {true, false}, reference_seconds);
      return outcome.counterexample ? outcome.counterexample->result : CaseResult();
    });
    return outcome;
  }

  std::optional<StressFailure> try_invented(Worker& worker, std::uint64_t seed, std::size_t size) {
    const std::optional<Instance> instance = invented(seed, size);
    if (!instance) return std::nullopt;
    const Capture input = Capture::of(instance_text(source_.shape.value().shape, *instance));
    if (tester_.objection(worker, input)) {
      ++rejected_;
      return std::nullopt;
    }
    std::optional<InputTester::Outcome> outcome = compared(worker, input, seed, size);
    if (!outcome) return try_alone(worker, input, invention(seed, size));
    if (outcome->reference_failure && is_unconfirmed()) {
      const std::scoped_lock lock(mutex_);
      reference_crash_ = *outcome->reference_failure;
      return std::nullopt;
    }
    if (sizes_for(seed, size).note_reference_time(size, outcome->reference_ms) &&
        outcome->reference_ms > 5000 && outcome->reference_failure) {
      ++unfinished_;
      return std::nullopt;
    }
    {
      const std::scoped_lock lock(mutex_);
      for (const Section& section : *instance) coverage_.add(section);
    }
    ++judged_;
    return failure_in(std::move(*outcome), invention(seed, size), input);
  }

  // Nothing if the input is too much for a brute force, whose time or arrays may run out. The
  // tiniest inputs it must take.
  std::optional<InputTester::Outcome> compared(Worker& worker, const Capture& input,
                                               std::uint64_t seed, std::size_t size) {
    const std::size_t magnitude = magnitude_of(seed, size);
    if (!has_real_bounds_) return confirmed(worker, tester_, input, InputTester::endless);
    if (size <= 10 && magnitude == 0) {
      return confirmed(
          worker, tester_, input,
          is_unconfirmed() ? 4 * sizes_[0].affordable_ms() / 1000 : InputTester::endless);
    }
    if (size > sizes_[magnitude].ceiling()) return std::nullopt;
    const double most_ms = std::max(sizes_[magnitude].affordable_ms(), sizes_[0].affordable_ms());
    InputTester::Outcome outcome = confirmed(worker, tester_, input, most_ms / 1000);
    const bool has_crashed = outcome.reference_ms < most_ms;
    if (!outcome.reference_failure || (has_crashed && is_unconfirmed())) return outcome;
    // Larger values make it no easier.
    for (std::size_t each = magnitude; each < magnitudes; ++each) sizes_[each].stop_below(size);
    const std::scoped_lock lock(mutex_);
    if (has_crashed) reference_crash_ = *outcome.reference_failure;
    return std::nullopt;
  }

  std::optional<StressFailure> try_alone(Worker& worker, const Capture& input,
                                         const std::string& call) {
    ++lone_runs_;
    std::optional<StressFailure> failure =
        failure_in(confirmed(worker, *alone_, input, 0), call, input);
    if (failure) failure->tester = alone_;
    return failure;
  }

  // Such a build is slower and larger, so only a crash counts.
  std::optional<StressFailure> try_checked(Worker& worker, std::size_t run) {
    const std::uint64_t seed = plan_.seed + run;
    const std::size_t size = run % 8 == 7 ? GeneratorCall::largest_size : 1 + run * 7 % 60;
    const std::optional<Instance> instance = invented(seed, size);
    if (!instance) return std::nullopt;
    const Capture input = Capture::of(instance_text(source_.shape.value().shape, *instance));
    std::optional<Counterexample> found =
        checked_->try_input(worker, input, {true, false}).counterexample;
    if (!found || found->result.verdict != Verdict::RTE || tester_.objection(worker, input)) {
      return std::nullopt;
    }
    // What makes the reference crash too may not be allowed.
    if (is_unconfirmed() && size <= 20 && tester_.has_reference() &&
        !checked_->spare_answer(worker, input)) {
      return std::nullopt;
    }
    return StressFailure{invention(seed, size), std::move(*found), std::nullopt, checked_};
  }

  std::optional<StressFailure> failure_in(InputTester::Outcome outcome, const std::string& call,
                                          const Capture& input) {
    if (outcome.reference_failure) {
      return StressFailure{call, {input.text()}, outcome.reference_failure};
    }
    if (outcome.counterexample) return StressFailure{call, std::move(*outcome.counterexample)};
    const std::scoped_lock lock(mutex_);
    largest_bytes_ = std::max(largest_bytes_, input.size());
    if (outcome.usage.cpu_ms >= result_.slowest.cpu_ms) {
      std::tie(result_.slowest, result_.slowest_call) = std::tie(outcome.usage, call);
    }
    return std::nullopt;
  }

  // Only a failing input is validated, since a fourth program in every run would slow the search.
  void find_other_cause(StressFailure& failure) {
    Worker& worker = context_.workers.first();
    failure.example.input =
        text_as_given(Capture::of(failure.example.input).path(), *tester_.settings);
    const Capture input = Capture::of(failure.example.input);
    if (const auto objection = tester_.objection(worker, input)) {
      failure.helper_failure = "the generator made an invalid input: " + *objection;
    } else if (failure.example.result.verdict == Verdict::JE) {
      failure.helper_failure = failure.example.result.message;
    }
  }

  void remember(const Capture& input) {
    const std::size_t hash = std::hash<std::string>()(input.abridged());
    const std::scoped_lock lock(mutex_);
    if (sample_.size() < sample_size) sample_.push_back(hash);
  }

  void warn_if_repetitive() {
    const std::size_t distinct = std::unordered_set(sample_.begin(), sample_.end()).size();
    if (sample_.size() < 10 || distinct * 4 > sample_.size()) return;
    context_.observer.note(
        "the generator keeps repeating itself: only {} of its first {} inputs differ; "
        "is it seeded from its first argument?",
        distinct, sample_.size());
  }

  static constexpr std::size_t sample_size = 2000;

  Context& context_;
  const InputTester& tester_;
  const InputSource& source_;
  const StressPlan& plan_;
  Deadline deadline_;
  TimeoutConfirmer confirmer_;
  bool has_real_bounds_;            // The statement or the user has given them.
  std::deque<SizeSchedule> sizes_;  // With those, one for each magnitude of the values.
  std::shared_ptr<const InputTester> alone_;
  std::shared_ptr<const InputTester> checked_;
  std::optional<StressFailure> failure_;
  std::mutex mutex_;
  std::size_t runs_ = 0;
  std::size_t full_runs_ = 0;
  std::size_t checked_runs_ = 0;
  std::string reference_crash_;
  std::vector<std::size_t> sample_;  // The hashes of the first inputs.
  std::atomic<bool> has_invented_ = false;
  std::atomic<std::size_t> judged_ = 0;  // Lone runs are left out: they vouch for no output.
  std::atomic<std::size_t> lone_runs_ = 0;
  std::atomic<std::size_t> rejected_ = 0;
  std::atomic<std::size_t> unfinished_ = 0;
  Coverage coverage_;
  std::size_t largest_bytes_ = 0;
  StressResult result_;
};

}  // namespace

StressResult stress(Context& context, const InputTester& tester, const InputSource& source,
                    const StressPlan& plan,
                    const std::function<std::optional<Program>()>& checked) {
  if (!source.shape && source.generators.empty()) return {};
  StressResult result = StressRun(context, tester, source, plan).run(checked);
  result.is_guess = source.shape && tester.rests_on_guess(source.shape->shape);
  if (tester.checks_output() && !result.is_guess) result.all_clear = Verdict::AC;
  return result;
}

}  // namespace judge
