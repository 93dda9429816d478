#include "workspace/open_problem.hpp"

#include <algorithm>

#include "execution/faults.hpp"
#include "execution/runner.hpp"
#include "judging/checker.hpp"
#include "judging/pass.hpp"
#include "judging/selection.hpp"
#include "model/result.hpp"
#include "platform/terminal.hpp"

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
                .needs_every_score = problem_.minimises && problem_.is_heuristic()};
  for (const Unused& unused : problem_.unused) {
    if (unused.kind == Unused::Kind::gap) run.gaps.push_back(unused.message);
  }
  if (std::holds_alternative<Checked>(problem_.judgement) &&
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

Verdict judge_outgoing(const OpenProblem& open, const Standalone& outgoing,
                       const std::function<RunResult(const Build&, const RunPlan&)>& judge) {
  if (const Words& flags = outgoing.options.flags; !flags.empty()) {
    open.context().observer.note("the online judge will compile it without " + join(flags, " "));
  }
  open.require_cases();
  const RunResult run = judge(
      outgoing.build.program ? open.build({outgoing.tested}, outgoing.options) : outgoing.build,
      {open.problem().cases});
  if (run.verdict() == Verdict::RAN && run.count(Verdict::AC) == 0) {
    throw Error(open.problem().allows_other_answers()
                    ? "several answers are right, so judging it needs a --checker"
                    : "no case has an answer");
  }
  return run.verdict();
}

TestCase case_to_run(const Problem& problem, const std::string& name) {
  if (name.empty() || name == "-") return {.settings = problem.settings};
  if (fs::is_regular_file(name)) {
    return {.name = name, .input = full_path(name), .settings = problem.settings};
  }
  const std::vector<CaseRef> found = matching_cases(problem.cases, {name});
  if (found.size() == 1) return *found[0];
  const std::string list = listed(mapped(found.empty() ? problem.cases : found, &TestCase::name));
  if (!found.empty()) throw Error("'{}' could be {}", name, list);
  throw Error("'{}' is neither a file nor a case{}", name,
              list.empty() ? "" : "; " + problem.name + " has " + list);
}

SingleRun run_once(OpenProblem& open, const Program& solution, const TestCase& test) {
  const CaseSettings& settings = *test.settings;
  // A terminal or a pipe is read as the program asks. A file is copied, like any case.
  const bool is_live = test.input.empty() && settings.input_file.empty() && !solution.call &&
                       !fs::is_regular_file("/dev/stdin");
  const Capture typed =
      Capture::of(test.input.empty() && !is_live ? read_all_input(helper_limits.output_bytes) : "");
  Pass pass{open_input(test.input.empty() ? typed.path() : test.input, settings), Capture()};
  Job job = solution_job(solution, open.limits(), test, pass.input, pass.output);
  if (is_live) job.streams.input = nullptr;
  const Capture nothing;
  if (!settings.input_file.empty()) job.streams.input = &nothing.descriptor();
  pass.execution = run_live(open.context().workers.first().runner, job);

  pass.ruling = find_fault(pass.execution, job.limits).value_or(Ruling{Verdict::RAN});
  if (!collect_output(job, pass.execution, pass.output) && pass.ruling.verdict == Verdict::RAN) {
    pass.ruling = {Verdict::WA, "it wrote no " + job.out[0]};
  }
  const std::string source_line = lead_with_crash_site(pass, solution);
  return {pass.ruling, pass.execution.usage, source_line, pass.output.text()};
}

SingleRun run_interactor(OpenProblem& open, const TestCase& test) {
  const ProgramSpec* spec = open.problem().interactor();
  if (spec == nullptr) throw Error("--play needs an interactor; name one with --interactor");
  if (test.input.empty()) {
    throw Error("--play needs the file or the case that the interactor is to read");
  }
  const Checker interactor(open.context().toolchain, *spec, "interactor", helper_limits);
  Runner& runner = open.context().workers.first().runner;
  const InputFile input = open_input(test.input, *test.settings);
  const InputFile answer = open_answer(test);
  const Capture output;
  const Execution execution = run_live(
      runner, interactor.job({input.path(), output.path(), answer.path(), runner.scratch_folder()},
                             *test.settings));
  return {interactor.ruling(execution, {}, test.scoring.get()), execution.usage};
}

}  // namespace judge
