#include "search/stress.hpp"

#include <algorithm>

#include "judging/selection.hpp"

namespace judge {
namespace {

// Generated cases are left out: a search does not make them again, so they may be stale. So are
// cases without an answer, if there is a checker that would need one.
std::vector<CaseRef> dependable_cases(const Problem& problem) {
  return filtered(problem.cases, [&](const CaseRef& test) {
    return !(problem.recipe && problem.recipe->writes(test->input)) &&
           !(test->answer.empty() && problem.has_verdict_checker());
  });
}

// A brute force need not cope with large cases, so it only gets small ones, and may be slow.
void require_right_reference(OpenProblem& open, const InputTester& tester,
                             const std::vector<CaseRef>& cases, double seconds) try {
  constexpr std::uintmax_t small_bytes = 4096;
  const Problem& problem = open.problem();
  const CutOff cut_off(open.context().workers, seconds);
  open.context().workers.for_each_until(cases.size(), [&](Worker& worker, std::size_t index) {
    const TestCase& test = *cases[index];
    if (test.answer.empty() || fs::file_size(test.input) > small_bytes) return Next::go_on;
    const Ruling ruling = tester.rule_on_reference(worker, test);
    if (ruling.verdict == Verdict::RTE) {
      open.context().observer.note(ruling.message + ", on the case " + test.name);
    }
    if (ruling.verdict != Verdict::WA) {
      return is_failure(ruling.verdict) ? Next::stop : Next::go_on;
    }
    throw Error("the reference {} gets WA on the case {}: {}\nMend it or the case{}",
                shown_path(problem.reference.value().source), test.name, ruling.message,
                !problem.has_checker()
                    ? ". If there may be several right answers, name a --checker or a --tolerance"
                    : "");
  });
} catch (const OutOfTime&) {
  // Those that it finished will do.
}

}  // namespace

KnownCases run_known_cases(OpenProblem& open, const InputTester& tester, StressPlan& plan) {
  const Deadline whole(plan.seconds);
  const double seconds = std::clamp(plan.seconds / 4, 1.0, 5.0);
  const std::vector<CaseRef> cases = simplest_first(dependable_cases(open.problem()));
  Context& context = open.context();
  if (tester.has_reference()) require_right_reference(open, tester, cases, seconds);
  KnownCases known;
  const Deadline deadline(seconds);
  const CutOff cut_off(context.workers, deadline, tester.limits());
  try {
    judge_cases(context, open.case_judge(), tester.solution(),
                {.cases = cases,
                 .fail_fast = true,
                 .on_result =
                     [&](const CaseResult& result) {
                       if (is_failure(result.verdict)) known.failure = result;
                       if (!is_failure(result.verdict)) ++known.passed;
                       if (deadline.passed()) throw OutOfTime();
                     },
                 .purpose = "known cases  "});
  } catch (const OutOfTime&) {
    // The caller says how many passed.
  }
  if (known.failure && known.failure->verdict == Verdict::JE) {
    throw Error("JE on the case {}: {}", known.failure->test->name, known.failure->message);
  }
  plan.seconds = std::max(whole.remaining_seconds(), plan.seconds / 2);
  return known;
}

std::optional<ProblemShape> shape_for_stress(OpenProblem& open, const InputTester& tester,
                                             const KnownCases& known) {
  if (known.failure && !tester.has_validator()) {
    std::optional<ProblemShape> given = given_shape(open);
    return given && !given->shape.is_guess() ? given : std::nullopt;
  }
  return require_shape(open, examples_of(open));
}

}  // namespace judge
