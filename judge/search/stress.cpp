#include "search/stress_run.hpp"

#include <fmt/core.h>

#include <map>

namespace judge {

StressRun::StressRun(Context& context, const InputTester& tester, const StressPlan& plan)
    : context_(context),
      tester_(tester),
      plan_(plan),
      deadline_(plan.seconds),
      confirmer_({context.workers.size() > 1, tester.is_interactive(), true}) {}

void StressRun::search(Stage& stage, std::size_t runs, double share, const Attempt& attempt) {
  if (failure_ || (stage.runs > 0 && deadline_.passed())) return;
  const std::size_t first = stage.runs;
  const std::size_t before = runs_;
  std::map<std::size_t, StressFailure> failures;
  const Deadline deadline(share < 1 ? share * plan_.seconds : deadline_.remaining_seconds());
  const CutOff cut_off(context_.workers, deadline, tester_.limits());
  context_.workers.for_each_until(runs - first, [&](Worker& worker, std::size_t index) {
    std::optional<StressFailure> failure;
    bool is_finished = true;
    try {
      failure = attempt(worker, first + index);
    } catch (const OutOfTime&) {
      is_finished = false;
    }
    const std::scoped_lock lock(mutex_);
    ++stage.runs;
    stage.unfinished += is_finished ? 0 : 1;
    ++runs_;
    context_.observer.status(fmt::format("{} runs, {:.0f} a second", runs_,
                                         static_cast<double>(runs_) / deadline_.elapsed_seconds()));
    if (failure) failures.emplace(index, std::move(*failure));
    return failures.empty() && !deadline.passed() ? Next::go_on : Next::stop;
  });
  if (failures.empty()) return;
  runs_ = before + failures.begin()->first + 1;
  failure_ = std::move(failures.begin()->second);
}

InputTester::Outcome StressRun::confirmed(Worker& worker,
                                          const std::function<InputTester::Outcome()>& attempt) {
  InputTester::Outcome outcome;
  bool has_failed = false;
  const auto noted_attempt = [&] {
    InputTester::Outcome latest = attempt();
    if (!latest.counterexample) return latest;
    worker.cut_off_at(std::nullopt);
    has_failed = has_failed || latest.counterexample->result.verdict != Verdict::TLE;
    return latest;
  };
  confirmer_.judge([&] {
    outcome = worker.screened(noted_attempt, &InputTester::Outcome::has_failure);
    return outcome.counterexample ? outcome.counterexample->result : CaseResult();
  });
  // A failure by chance would seldom come twice, so from now on the first must count.
  if (has_failed && !outcome.has_failure()) {
    worker.stop_forking();
    ++unrepeated_;
  }
  return outcome;
}

std::optional<StressFailure> StressRun::failure_in(InputTester::Outcome outcome,
                                                   const std::string& call, const Capture& input) {
  if (outcome.reference_failure) {
    return StressFailure{call, {input.text()}, outcome.reference_failure};
  }
  if (outcome.counterexample) return StressFailure{call, std::move(*outcome.counterexample)};
  const std::scoped_lock lock(mutex_);
  if (outcome.answer_hash && answers_.size() < most_answers_kept) {
    answers_.push_back(*outcome.answer_hash);
  }
  if (outcome.usage.cpu_ms >= result_.slowest.cpu_ms) {
    std::tie(result_.slowest, result_.slowest_call) = std::tie(outcome.usage, call);
    slowest_input_ = may_be_of_fork(outcome.usage) ? std::optional(input.text()) : std::nullopt;
  }
  return std::nullopt;
}

// Only a failing input is validated, since a fourth program in every run would slow the search.
StressResult StressRun::failed() {
  const double seconds = deadline_.elapsed_seconds();
  StressFailure& failure = failure_.value();
  if (!failure.helper_failure) {
    std::string& input = failure.example.input;
    input = text_as_given(Capture::of(input).path(), *tester_.settings);
    if (const auto objection = tester_.objection(context_.workers.first(), Capture::of(input))) {
      failure.helper_failure = "the generator made an invalid input: " + *objection;
    } else if (failure.example.result.verdict == Verdict::JE) {
      failure.helper_failure = failure.example.result.message;
    }
  }
  return {runs_, seconds, std::move(failure_)};
}

StressResult StressRun::all_clear(std::size_t judged, std::size_t unfinished) {
  if (judged == 0) {
    throw Error(
        "no input was judged, because the reference or another helper did not finish in time; "
        "give it smaller inputs, or more --seconds");
  }
  if (unfinished > 0) {
    context_.observer.note("not counted: {} on which the reference or another helper was too slow",
                           counted(unfinished, "run"));
  }
  if (unrepeated_ > 0) {
    context_.observer.note(
        "not counted: {} that did not happen again in a fresh run; does a program depend on "
        "chance, the clock or memory that it never set? Try --debug",
        counted(unrepeated_.load(), "failure"));
    result_.is_partial = true;
  }
  measure_slowest_afresh();
  warn_if_answers_are_alike();
  result_.runs = judged;
  result_.seconds = deadline_.elapsed_seconds();
  return result_;
}

void StressRun::measure_slowest_afresh() {
  if (!slowest_input_ || !tester_.solution().pattern.server || tester_.is_interactive()) return;
  const CaseResult fresh =
      tester_.judge(context_.workers.first(), Capture::of(*slowest_input_), nullptr);
  result_.slowest = fresh.usage;
  // Without an answer, a WA or a JE could be the checker's alone.
  if (!is_failure(fresh.verdict) || fresh.verdict == Verdict::WA || fresh.verdict == Verdict::JE) {
    return;
  }
  context_.observer.note("`{}` passed in the search, but gets {} in a fresh run: {}",
                         result_.slowest_call, name_of(fresh.verdict), fresh.message);
  result_.is_partial = true;
}

// A value that nine in ten have is also the median.
void StressRun::warn_if_answers_are_alike() {
  if (answers_.size() < 50) return;
  std::ranges::sort(answers_);
  const std::size_t alike = std::ranges::count(answers_, answers_[answers_.size() / 2]);
  if (alike * 10 < answers_.size() * 9) return;
  context_.observer.note(
      "{}% of the inputs have one and the same answer, so they test little; a --generator that "
      "starts from an answer can make the others",
      100 * alike / answers_.size());
}

StressResult stress(Context& context, const InputTester& tester, const InputSource& source,
                    const StressPlan& plan, const CheckedBuilder& build_checked) {
  if (!source.shape && source.generators.empty()) return {};
  StressResult result = source.shape
                            ? stress_with_shape(context, tester, *source.shape, plan, build_checked)
                            : stress_with_generators(context, tester, source.generators, plan);
  result.is_guess = source.shape && tester.rests_on_guess(source.shape->shape);
  if (tester.checks_output() && !result.is_guess && !result.is_partial) {
    result.all_clear = Verdict::AC;
  }
  return result;
}

}  // namespace judge
