#include "search/stress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <unordered_set>

#include "base/error.hpp"
#include "judging/timeouts.hpp"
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
        sizes_(plan.runs, plan.seconds),
        confirmer_({context.workers.size() > 1, tester.is_interactive(), true}) {}

  StressResult run() {
    std::map<std::size_t, StressFailure> failures = search();
    result_.seconds = deadline_.elapsed_seconds();
    if (failures.empty()) return all_clear();
    auto& [run, failure] = *failures.begin();
    if (!failure.helper_failure) find_other_cause(failure);
    return {run + 1, result_.seconds, std::move(failure)};
  }

 private:
  // By the number of the run.
  std::map<std::size_t, StressFailure> search() {
    std::map<std::size_t, StressFailure> failures;
    const CutOff cut_off(context_.workers, deadline_, tester_.limits());
    context_.workers.for_each_until(plan_.runs, [&](Worker& worker, std::size_t run) {
      std::optional<StressFailure> failure;
      try {
        failure = try_run(worker, run);
      } catch (const OutOfTime&) {
        ++unfinished_;
      }
      const std::scoped_lock lock(mutex_);
      ++runs_;
      context_.observer.status(
          fmt::format("{} runs, {:.0f} a second", runs_,
                      static_cast<double>(runs_) / deadline_.elapsed_seconds()));
      if (runs_ == sample_size) warn_if_repetitive();
      if (failure) failures.emplace(run, std::move(*failure));
      return failures.empty() && !deadline_.passed() ? Next::go_on : Next::stop;
    });
    return failures;
  }

  StressResult all_clear() {
    if (runs_ < sample_size) warn_if_repetitive();
    if (rejected_ == runs_) {
      throw Error(
          "the validator rejects every input of the shape; edit that, or name a --generator");
    }
    if (rejected_ + unfinished_ == runs_) {
      throw Error(
          "no input was judged, because the reference or another helper did not finish in time; "
          "give it smaller inputs, or more --seconds");
    }
    if (unfinished_ > 0) {
      context_.observer.note(
          "not counted: {} on which the reference or another helper was too slow",
          counted(unfinished_, "run"));
    }
    if (sizes_.ceiling() < GeneratorCall::largest_size) {
      context_.observer.note(
          "the reference is slow, so the inputs stopped growing at size {} of 100",
          sizes_.ceiling());
    }
    result_.runs = runs_ - unfinished_;
    result_.rejected = rejected_;
    result_.reached = source_.shape ? coverage_.text(source_.shape->shape)
                                    : "inputs of up to " + counted(largest_bytes_, "byte");
    return result_;
  }

  std::optional<StressFailure> try_run(Worker& worker, std::size_t run) {
    const std::size_t size = sizes_.size_of(run);
    if (source_.shape) return try_invented(worker, plan_.seed + run, size);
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
    return failure_in(std::move(outcome), call, made->output);
  }

  std::optional<StressFailure> try_invented(Worker& worker, std::uint64_t seed, std::size_t size) {
    const Shape& shape = source_.shape.value().shape;
    const std::optional<Instance> instance = invent_small(shape, seed, size);
    if (!instance) {
      throw Error("no input has the shape {}: its ranges and traits do not go together",
                  source_.shape->origin);
    }
    const Capture input = Capture::of(instance_text(shape, *instance));
    if (tester_.objection(worker, input)) {
      ++rejected_;
      return std::nullopt;
    }
    InputTester::Outcome outcome;
    confirmer_.judge([&] {
      outcome = tester_.try_input(worker, input, {true, false});
      return outcome.counterexample ? outcome.counterexample->result : CaseResult();
    });
    if (sizes_.note_reference_time(size, outcome.reference_ms) && outcome.reference_ms > 5000 &&
        outcome.reference_failure) {
      ++unfinished_;
      return std::nullopt;
    }
    {
      const std::scoped_lock lock(mutex_);
      for (const Section& section : *instance) coverage_.add(section);
    }
    return failure_in(std::move(outcome), fmt::format("shape --invent {} --size {}", seed, size),
                      input);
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
  SizeSchedule sizes_;
  TimeoutConfirmer confirmer_;
  std::mutex mutex_;
  std::size_t runs_ = 0;
  std::vector<std::size_t> sample_;  // The hashes of the first inputs.
  std::atomic<std::size_t> rejected_ = 0;
  std::atomic<std::size_t> unfinished_ = 0;
  Coverage coverage_;
  std::size_t largest_bytes_ = 0;
  StressResult result_;
};

}  // namespace

// Small inputs make the best counterexamples, so over the first 200 runs the size grows with the
// square of the run's number. Then it cycles. If those runs are not done in a third of the time,
// the clock takes over, and reaches the largest size with a sixth to go.
std::size_t SizeSchedule::size_of(std::size_t run) const {
  const std::size_t climb = std::min<std::size_t>(runs_, 200);
  const std::size_t span = ceiling() - 1;
  if (run >= climb) return 1 + span * (run % 100) / 99;
  const double elapsed = deadline_.elapsed_seconds();
  const double spent = elapsed / (elapsed + deadline_.remaining_seconds());
  const double by_time = std::clamp(2 * (spent - 1.0 / 3), 0.0, 1.0);
  return 1 + std::max(span * run * run / std::max<std::size_t>((climb - 1) * (climb - 1), 1),
                      static_cast<std::size_t>(static_cast<double>(span) * by_time));
}

bool SizeSchedule::note_reference_time(std::size_t size, double ms) {
  const std::scoped_lock lock(mutex_);
  quickest_ms_ = std::min(quickest_ms_, ms);
  // What is slow at any size gains nothing from smaller inputs, and a long search can afford more.
  const double affordable_ms =
      std::max({250.0, 3 * quickest_ms_,
                1000 * std::min(deadline_.elapsed_seconds() / 10, deadline_.remaining_seconds())});
  if (size > 1 && ms > affordable_ms) {
    ceiling_ = std::min(ceiling_, size - 1);
    return true;
  }
  if (size == ceiling_ && ms < affordable_ms / 2) {
    ceiling_ = std::min(ceiling_ + 2, GeneratorCall::largest_size);
  }
  return false;
}

std::size_t SizeSchedule::ceiling() const {
  const std::scoped_lock lock(mutex_);
  return ceiling_;
}

StressResult stress(Context& context, const InputTester& tester, const InputSource& source,
                    const StressPlan& plan) {
  if (!source.shape && source.generators.empty()) return {};
  StressResult result = StressRun(context, tester, source, plan).run();
  result.is_guess = source.shape && tester.rests_on_guess(source.shape->shape);
  if (tester.checks_output() && !result.is_guess) result.all_clear = Verdict::AC;
  return result;
}

}  // namespace judge
