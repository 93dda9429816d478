#include "workspace/open_problem.hpp"

#include <algorithm>
#include "judging/group_scorer.hpp"
#include "judging/problem_limits.hpp"
#include "model/aggregate.hpp"

namespace judge {

const Limits& OpenProblem::limits() {
  return limits_ ? *limits_ : limits_.emplace(limits_of(context_, problem_));
}

const CaseJudge& OpenProblem::case_judge() {
  return case_judge_ ? *case_judge_ : case_judge_.emplace(context_.toolchain, problem_, limits());
}

void OpenProblem::require_cases() const {
  if (problem_.cases.empty()) throw Error(problem_.no_cases_message);
}

RunResult OpenProblem::start_run(const Solution& solution, const RunPlan& plan) {
  RunResult run{.problem = problem_.name,
                .solution = solution.label,
                .limits = case_judge().limits(),
                .selected = plan.cases.size(),
                .unselected = problem_.cases.size() - plan.cases.size(),
                .is_scored = problem_.is_scored,
                .minimises = problem_.minimises,
                .needs_every_score = problem_.minimises && !problem_.scorer.empty()};
  for (const Unused& unused : problem_.unused) {
    if (unused.kind == Unused::Kind::gap) run.gaps.push_back(unused.message);
  }
  if (!problem_.checkers.empty() && !problem_.interactive && problem_.scorer.empty() &&
      std::ranges::any_of(plan.cases, &std::string::empty, &TestCase::answer)) {
    context_.observer.note(
        run.gaps.emplace_back("where a case has no answer file, the checker gets an empty one"));
  }
  if (!problem_.missing_cases.empty() && !plan.accepts_missing_cases) {
    run.judge_error = problem_.missing_cases;
  }
  if (const std::optional<Program>& program = solution.build.program) {
    run.limits = program->allowed(run.limits);
  } else {
    run.compile_error = solution.build.errors;
  }
  return run;
}

RunResult OpenProblem::judge(const Solution& solution, const RunPlan& plan) {
  RunResult run = start_run(solution, plan);
  if (solution.build.program) {
    run.cases = judge_cases(context_, case_judge(), *solution.build.program, plan);
  }
  aggregate_run(run, problem_.root,
                run.compile_error ? GroupScorer() : build_group_scorer(context_, problem_));
  return run;
}

}  // namespace judge
