#include "engine/open_problem.hpp"

#include "core/grade.hpp"
#include "engine/problem_limits.hpp"

namespace judge {

const Limits& OpenProblem::limits() {
  return limits_ ? *limits_ : limits_.emplace(limits_of(workshop_, problem_));
}

const Referee& OpenProblem::referee() {
  return referee_ ? *referee_ : referee_.emplace(workshop_.toolchain, problem_, limits());
}

void OpenProblem::require_cases() const {
  if (problem_.cases.empty()) throw Error(problem_.no_cases_message);
}

RunResult OpenProblem::judge(const Solution& solution, const RunPlan& plan) {
  RunResult run{.problem = problem_.name,
                .solution = solution.label,
                .limits = referee().limits(),
                .selected = plan.cases.size()};
  if (const std::optional<Program>& program = solution.build.program) {
    run.limits = program->allowed(run.limits);
    run.cases = judge_cases(workshop_, referee(), *program, plan);
    run.graded = grade(problem_.root, run.cases);
  } else {
    run.compile_error = solution.build.errors;
  }
  return run;
}

}  // namespace judge
