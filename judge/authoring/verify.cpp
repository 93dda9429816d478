#include "authoring/verify_and_export.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "authoring/submissions.hpp"
#include "authoring/weak_spots.hpp"
#include "base/units.hpp"
#include "judging/selection.hpp"
#include "workspace/new_cases/helper.hpp"

namespace judge {
namespace {

// Every case must have a valid input and a valid answer, and the validators and the checker must
// say the right thing to the files that test them. What cannot be checked is added to `gaps`.
class DataCheck {
 public:
  explicit DataCheck(OpenProblem& open)
      : context_(open.context()),
        problem_(open.problem()),
        case_judge_(open.case_judge()),
        inputs_(context_, problem_.validators),
        answers_(context_, problem_.answer_validators) {}

  const Validators& input_validators() const { return inputs_; }

  InputCheck run(const std::vector<CaseRef>& cases, Words& gaps) const {
    if (inputs_.size() < problem_.validators.size() ||
        answers_.size() < problem_.answer_validators.size()) {
      gaps.emplace_back("a validator is skipped");
    }
    if (inputs_.empty() && !problem_.invalid_inputs.empty()) {
      gaps.emplace_back("no validator checks the invalid inputs");
    }
    InputCheck check{
        .validated = inputs_.empty() ? 0 : cases.size(),
        .self_tests =
            (inputs_.empty() ? 0 : problem_.invalid_inputs.size() + problem_.valid_inputs.size()) +
            problem_.invalid_answers.size() + problem_.output_checks.size()};
    check_each(cases, &DataCheck::fault_of_case, check);
    check_each(problem_.valid_inputs, &DataCheck::fault_of_input, check);
    check_each(problem_.invalid_inputs, &DataCheck::fault_of_invalid_input, check);
    check_each(problem_.invalid_answers, &DataCheck::fault_of_invalid_answer, check);
    check_each(problem_.output_checks, &DataCheck::fault_of_output, check);
    return check;
  }

 private:
  template <class Item>
  void check_each(const std::vector<Item>& items,
                  std::string (DataCheck::*fault_of)(Worker&, const Item&) const,
                  InputCheck& check) const {
    Words faults(items.size());
    context_.workers.for_each(items.size(), [&](Worker& worker, std::size_t index) {
      context_.observer.status("validating " + std::to_string(index + 1) + " of " +
                               std::to_string(items.size()));
      faults[index] = (this->*fault_of)(worker, items[index]);
    });
    std::erase(faults, "");
    append(check.faults, faults);
  }

  std::string fault_of_input(Worker& worker, const CaseRef& test) const {
    const std::optional<std::string> objection = inputs_.objection(worker, test->input, *test);
    return objection ? test->name + " is invalid: " + *objection : "";
  }

  std::string fault_of_case(Worker& worker, const CaseRef& test) const {
    if (std::string fault = fault_of_input(worker, test);
        !fault.empty() || problem_.is_interactive()) {
      return fault;
    }
    if (test->answer.empty()) return test->name + " has no answer; `judge gen` writes it";
    const std::optional<std::string> objection = answers_.answer_objection(worker, *test);
    return objection ? test->name + " has an invalid answer: " + *objection : "";
  }

  std::string fault_of_invalid_input(Worker& worker, const CaseRef& test) const {
    return inputs_.empty() || inputs_.objection(worker, test->input, *test)
               ? ""
               : test->name + ": every validator accepts it";
  }

  std::string fault_of_invalid_answer(Worker& worker, const CaseRef& test) const {
    if (std::string fault = fault_of_input(worker, test); !fault.empty()) return fault;
    const bool is_rejected =
        answers_.answer_objection(worker, *test) ||
        case_judge_.check_output(worker, *test, test->answer).verdict != Verdict::AC;
    return is_rejected ? "" : test->name + ": every validator accepts its answer";
  }

  std::string fault_of_output(Worker& worker, const OutputCheck& check) const {
    const TestCase& test = *check.test;
    if (std::string fault = check.validates_input ? fault_of_input(worker, check.test) : "";
        !fault.empty()) {
      return fault;
    }
    const Ruling ruling = case_judge_.check_output(worker, test, check.output);
    if (ruling.verdict == (check.must_pass ? Verdict::AC : Verdict::WA)) return {};
    return fmt::format("{}: {} {}, but gets {}{}", test.name, last_part(check.output),
                       check.must_pass ? "must be accepted" : "must be rejected",
                       name_of(ruling.verdict), preceded(": ", ruling.message));
  }

  Context& context_;
  const Problem& problem_;
  const CaseJudge& case_judge_;
  Validators inputs_;
  Validators answers_;
};

bool was_stopped_for_time(const CaseResult& result) {
  return result.stop == Stop::cpu || result.stop == Stop::wall;
}

std::optional<TimeBound> slowest_of(const RunResult& run,
                                    const std::function<bool(const std::string&)>& counts) {
  std::optional<TimeBound> slowest;
  for (const CaseResult& result : run.cases) {
    if (!counts(result.test->name)) continue;
    const TimeBound bound{
        result.stop == Stop::wall ? std::numeric_limits<double>::infinity() : result.usage.cpu_ms,
        was_stopped_for_time(result)};
    if (!slowest || bound.ms > slowest->ms) slowest = bound;
  }
  return slowest;
}

class SubmissionVerifier {
 public:
  SubmissionVerifier(OpenProblem& open, const Submission& submission, const Build& build)
      : open_(open),
        problem_(open.problem()),
        submission_(submission),
        build_(build),
        check_{.name = submission.name, .is_accepted = submission.is_accepted()} {}

  SubmissionCheck run(const std::vector<CaseRef>& cases) {
    const RunResult& run = check_.run.emplace(open_.judge(
        {submission_.label.empty() ? shown_path(submission_.source) : submission_.label, build_},
        {.cases = cases,
         .stops_at_timeout = first_timeout_settles(),
         .purpose = check_.name + "  "}));
    if (run.unselected > 0) {
      check_part(run);
    } else {
      check_whole(run);
    }
    check_.outcome = check_.reason.empty() ? SubmissionCheck::Outcome::as_expected
                                           : SubmissionCheck::Outcome::missed;
    return std::move(check_);
  }

 private:
  void check_whole(const RunResult& run) {
    const AggregationRule& rule = problem_.root.rule;
    for (const Expectation& expected : submission_.expectations) {
      check_.reason =
          expected.breach(run, problem_.minimises ? rule.min_score : rule.max_score).value_or("");
      if (check_.reason.empty() && expected.is_upper_bound && build_.program) {
        check_too_slow(expected, run);
      }
      if (!check_.reason.empty()) return;
    }
    check_fast_enough(run);
  }

  // On some of the cases, only a verdict that it may get on none shows anything.
  void check_part(const RunResult& run) {
    for (const Expectation& expected : submission_.expectations) {
      Expectation on_each{.permitted = expected.permitted, .scope = expected.scope};
      if (expected.whole_verdict_suffices && !expected.required.empty() && !check_.is_accepted) {
        on_each.permitted.clear();
      }
      if (run.compile_error) on_each.overall = expected.overall;
      if (check_.reason.empty()) check_.reason = on_each.breach(run).value_or("");
    }
  }

  // Timing out on all the other cases too could take minutes.
  bool first_timeout_settles() const {
    const auto is_settled = [](const Expectation& expected) {
      return expected.is_upper_bound &&
             (expected.whole_verdict_suffices || !expected.overall.empty());
    };
    return !problem_.is_scored && problem_.root.rule.stops_at_failure &&
           !submission_.expectations.empty() &&
           std::ranges::all_of(submission_.expectations, is_settled);
  }

  void check_fast_enough(const RunResult& run) {
    check_.lower_bound =
        slowest_of(run, [&](const std::string& name) { return submission_.bounds_limit_on(name); });
    if (check_.lower_bound && check_.lower_bound->was_stopped) check_.lower_bound.reset();
    const double margin = problem_.limits.accepted_margin;
    if (const double ms = check_.lower_bound.value_or(TimeBound()).ms; ms * margin > limit_ms()) {
      note(fmt::format("is near the limit: {} × {} = {}, which is over the limit of {} s",
                       duration_text(ms), number_text(margin), duration_text(ms * margin),
                       number_text(limit_ms() / 1000)));
    }
    if (check_.is_accepted && run.total.score && run.total.max_score && !problem_.minimises &&
        !run.total.has_full_score()) {
      note(fmt::format("scores only {} of {}", score_text(*run.total.score),
                       score_text(*run.total.max_score)));
    }
  }

  void check_too_slow(const Expectation& expected, const RunResult& run) {
    std::optional<TimeBound> bound =
        slowest_of(run, [&](const std::string& name) { return expected.covers(name); });
    if (!bound || (!bound->was_stopped && run.cases.size() < run.selected)) return;
    const double margin = problem_.limits.too_slow_margin;
    if (bound->was_stopped && bound->ms < limit_ms() * margin) {
      bound = time_beyond_limit(expected, run);
    }
    if (!check_.upper_bound || bound->ms < check_.upper_bound->ms) check_.upper_bound = bound;
    if (bound->was_stopped || bound->ms >= limit_ms() * margin) return;
    const std::string miss =
        fmt::format("is only just too slow: it takes {}, and should take {} s × {} = {}",
                    duration_text(bound->ms), number_text(limit_ms() / 1000), number_text(margin),
                    duration_text(limit_ms() * margin));
    if (problem_.limits.too_slow_margin_binds) {
      check_.reason = "it " + miss;
    } else {
      note(miss);
    }
  }

  // Runs the cases that were stopped again, with time up to the margin, until one needs all of it.
  TimeBound time_beyond_limit(const Expectation& expected, const RunResult& run) {
    Limits limits = open_.limits();
    limits.cpu_seconds *=
        problem_.limits.too_slow_margin * limits.cpu_seconds / limits.stop_cpu_seconds();
    const CaseJudge patient(open_.context().toolchain, problem_, limits);
    TimeBound slowest;
    for (const CaseResult& earlier : run.cases) {
      if (earlier.stop != Stop::cpu || !expected.covers(earlier.test->name) ||
          slowest.was_stopped) {
        continue;
      }
      open_.context().observer.status("timing " + check_.name + " on " + earlier.test->name);
      const CaseResult result = patient.judge(open_.context().workers.first(),
                                              build_.program.value(), earlier.test, no_evidence);
      slowest = {std::max(slowest.ms, result.usage.cpu_ms), was_stopped_for_time(result)};
    }
    return slowest;
  }

  double limit_ms() const { return open_.limits().cpu_seconds * 1000; }
  void note(const std::string& text) const {
    open_.context().observer.note(check_.name + ' ' + text);
  }

  OpenProblem& open_;
  const Problem& problem_;
  const Submission& submission_;
  const Build& build_;
  SubmissionCheck check_;
};

Words left_out(const Problem& problem, std::size_t cases, std::size_t submissions) {
  Words gaps;
  if (cases < problem.cases.size()) {
    gaps.push_back("--only leaves out " + counted(problem.cases.size() - cases, "case") +
                   ", so no submission has to fail, and no score is checked");
  }
  if (submissions < problem.submissions.size()) {
    gaps.push_back("--submissions leaves out " +
                   counted(problem.submissions.size() - submissions, "submission"));
  }
  return gaps;
}

void verify_submissions(OpenProblem& open, const std::vector<Submission>& submissions,
                        const std::vector<CaseRef>& cases, const VerifyProgress& progress,
                        Verification& found) {
  const std::vector<SubmissionBuild> builds = build_submissions(open, submissions);
  for (std::size_t i = 0; i < submissions.size(); ++i) {
    const auto& [build, skip_reason] = builds[i];
    progress.on_submission(found.submissions.emplace_back(
        skip_reason.empty() ? SubmissionVerifier(open, submissions[i], build).run(cases)
                            : SubmissionCheck{.name = submissions[i].name, .reason = skip_reason}));
  }
}

}  // namespace

std::vector<CaseRef> VerifyScope::cases_of(const Problem& problem) const {
  Words patterns = cases;
  for (std::string& pattern : patterns) {
    if (problem.root.find("secret/" + pattern) != nullptr) pattern.insert(0, "secret/");
    if (matching_cases(problem.cases, {pattern}).empty()) {
      throw Error("no group or case of {} matches '{}'", problem.name, pattern);
    }
  }
  return matching_cases(problem.cases, patterns);
}

Verification verify_package(OpenProblem& open, const VerifyProgress& progress,
                            const VerifyScope& scope) {
  const Problem& problem = open.problem();
  // The flags of their groups are missing along with the cases, so any result could be wrong.
  if (!problem.missing_cases.empty()) throw Error(problem.missing_cases);
  Verification found{.problem = problem.name,
                     .limits = open.limits(),
                     .accepted_margin = problem.limits.accepted_margin,
                     .too_slow_margin = problem.limits.too_slow_margin};
  for (const Unused& unused : problem.unused) {
    if (unused.concerns_only_verify()) {
      open.context().observer.note(problem.name + ": " + unused.message);
    }
    if (unused.kind == Unused::Kind::fault) found.faults.push_back(unused.message);
    if (unused.is_gap()) found.gaps.push_back(unused.message);
  }
  const std::vector<CaseRef> cases = scope.cases_of(problem);
  const std::vector<Submission> submissions = matching_submissions(problem, scope.submissions);
  const bool has_all_submissions = submissions.size() == problem.submissions.size();
  for (const std::string& gap : left_out(problem, cases.size(), submissions.size())) {
    open.context().observer.note(problem.name + ": " + found.gaps.emplace_back(gap));
  }
  const DataCheck data(open);
  found.inputs = data.run(cases, found.gaps);
  if (scope.warns) {
    const auto survey =
        std::make_shared<CaseSurvey>(open, CaseSurvey::Guesses::leave, data.input_validators());
    find_weak_spots(open, *survey, cases, found.inputs);
    if (scope.survey != nullptr) *scope.survey = survey;
  }
  progress.on_inputs(found.inputs);
  verify_submissions(open, submissions, cases, progress, found);

  if (std::ranges::all_of(problem.cases, &TestCase::is_sample)) {
    found.faults.emplace_back("there is no secret case");
  }
  if (has_all_submissions &&
      std::ranges::none_of(found.submissions, [](const SubmissionCheck& check) {
        return check.run && (check.is_accepted || check.run->verdict() == Verdict::AC);
      })) {
    found.faults.emplace_back("no accepted submission was run, so nothing confirms the answers");
  }
  return found;
}

}  // namespace judge
