#pragma once

#include <optional>
#include <string>

#include "judging/case_judge.hpp"
#include "judging/context.hpp"
#include "judging/scheduler.hpp"
#include "judging/solution_build.hpp"
#include "model/problem.hpp"

namespace judge {

struct Solution {
  std::string label;
  Build build;
};

// A problem that is ready to judge. Its limits are inferred, and its checkers built, on first use.
class OpenProblem {
 public:
  OpenProblem(Context& context, Problem problem)
      : context_(context), problem_(std::move(problem)) {}

  Context& context() const { return context_; }
  const Problem& problem() const { return problem_; }
  const Limits& limits();
  const CaseJudge& case_judge();

  // An error that says where the judge looked, if there is no case.
  void require_cases() const;

  // With the flags that the user has typed or remembered.
  BuildOptions solution_options(bool debug = false) const {
    return {.flags = problem_.solution_flags, .debug = debug, .strangers = problem_.flag_strangers};
  }
  Build build(const ProgramSpec& solution, const BuildOptions& options = {}) const {
    return build_for(context_.toolchain, problem_, solution, options);
  }
  // The result before any case has been judged.
  RunResult start_run(const Solution& solution, const RunPlan& plan);

  RunResult judge(const Solution& solution, const RunPlan& plan);

 private:
  Context& context_;
  Problem problem_;
  std::optional<Limits> limits_;
  std::optional<CaseJudge> case_judge_;
};

}  // namespace judge
