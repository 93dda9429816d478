#pragma once

#include <functional>
#include <optional>
#include <string>

#include "judging/case_judge.hpp"
#include "judging/context.hpp"
#include "judging/scheduler.hpp"
#include "judging/solution.hpp"
#include "model/problem.hpp"
#include "model/result.hpp"
#include "toolchain/standalone.hpp"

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

// The gate before a submission judges what will be sent, and not its source, on all the local
// cases. It is an error if they cannot show it to be right. `judge` makes the run, so that the
// caller can show it.
Verdict judge_outgoing(const OpenProblem& open, const Standalone& outgoing,
                       const std::function<RunResult(const Build&, const RunPlan&)>& judge);

// Before a run, whose results a damaged file would otherwise cost.
void require_readable_best_scores(const Problem& problem);

// Holds the run's scores against the best known, and keeps those that are better. A best score
// belongs to its input's bytes, the scorer and the objective.
void rank_against_best(Context& context, const Problem& problem, RunResult& run);

// A file, or else the problem's case of that name. Without a name it has no input.
TestCase case_to_run(const Problem& problem, const std::string& name);

struct SingleRun {
  Ruling ruling;  // RAN unless it failed.
  Usage usage;
  std::string source_line{};  // Where it crashed.
  std::string output{};       // Of a solution that writes a named file.
};

// Runs the solution on the judge's own streams, and compares nothing.
SingleRun run_once(OpenProblem& open, const Program& solution, const TestCase& test);

// The same for the problem's interactor, so that the user can play the solution.
SingleRun run_interactor(OpenProblem& open, const TestCase& test);

}  // namespace judge
