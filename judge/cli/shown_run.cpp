#include "cli/shown_run.hpp"

#include <fmt/core.h>

#include <map>
#include <utility>

#include "base/printable.hpp"
#include "base/text.hpp"
#include "judging/selection.hpp"
#include "report/terminal.hpp"

namespace judge {
namespace {

// Lists the cases as they come, and keeps the one failure that is shown in full for the end.
class CasePrinter {
 public:
  CasePrinter(Console& console, bool verbose, bool shows_passes)
      : console_(console), verbose_(verbose), shows_passes_(shows_passes) {}

  void print(const CaseResult& result) {
    if (result.verdict == Verdict::AC && !(result.evidence && shows_passes_) && !verbose_) return;
    const bool failed = is_failure(result.verdict);
    const int most_lines = failed || result.verdict == Verdict::RAN ? 10 : 3;
    if (!verbose_ && ++seen_[result.verdict] > most_lines) {
      if (result.verdict != Verdict::AC) ++left_out_;
      return;
    }
    last_listed_ = result.test;
    console_.print(case_line(result, console_.screen()));
    if (verbose_ || !failed) print_evidence(result);
  }

  void finish(const CaseResult* shown) {
    if (shown != nullptr && !verbose_ && shown->test == last_listed_) {
      print_evidence(*std::exchange(shown, nullptr));
    }
    if (left_out_ > 0) {
      console_.print(fmt::format("  and {} more; -v lists every case\n", left_out_));
    }
    if (shown == nullptr || verbose_ || !shown->evidence) return;
    console_.print("  the smallest failure:\n" + case_line(*shown, console_.screen()));
    print_evidence(*shown);
  }

 private:
  void print_evidence(const CaseResult& result) {
    if (result.evidence) console_.print(evidence_text(*result.evidence, console_.screen()));
  }

  Console& console_;
  bool verbose_;
  bool shows_passes_;  // Those that wrote to standard error.
  std::map<Verdict, int> seen_;
  int left_out_ = 0;
  CaseRef last_listed_;
};

}  // namespace

bool show_build(Console& console, const Build& build) {
  console.print(build.program ? warnings_text(build.warnings, console.screen())
                              : run_summary({.compile_error = build.errors}, console.screen()));
  return build.program.has_value();
}

std::string again_text(const std::string& test_command, const CaseResult& result,
                       const char* more_options) {
  if (test_command.empty()) return {};
  const std::string command = test_command + " --only " + shell_quote(result.test->name);
  return "    again: " + printable(command) + more_options + '\n';
}

RunResult judge_and_show(Console& console, OpenProblem& open, const Solution& solution,
                         RunPlan plan, const std::string& rerun, bool verbose) {
  require_readable_best_scores(open.problem());
  const Limits& limits = open.case_judge().limits();
  console.print(run_heading(open.problem().name, solution.label, limits, console.screen()));
  if (const auto& program = solution.build.program; program && program->instrumented) {
    console.note("with sanitizers the limits are " + limits_text(program->allowed(limits)));
  }
  console.print(warnings_text(solution.build.warnings, console.screen()));
  CasePrinter printer(console, verbose, !open.problem().is_heuristic());
  plan.on_result = [&](const CaseResult& result) { printer.print(result); };
  RunResult run = open.judge(solution, plan);
  const CaseResult* failure = smallest_failure(run.cases);
  if (failure == nullptr) failure = run.first_failure();
  printer.finish(failure);
  rank_against_best(open.context(), open.problem(), run);
  console.print(run_summary(run, console.screen(), verbose));
  if (failure != nullptr) console.print(again_text(rerun, *failure));
  return run;
}

void show_run(Console& console, const RunResult& run, bool verbose) {
  console.print(run_heading(run.problem, run.solution, run.limits, console.screen()));
  CasePrinter printer(console, verbose, false);
  for (const CaseResult& result : run.cases) printer.print(result);
  printer.finish(nullptr);
  console.print(run_summary(run, console.screen(), verbose));
}

Verification verify_and_show(Console& console, OpenProblem& open, const VerifyScope& scope) {
  const Screen& screen = console.screen();
  const Problem& problem = open.problem();
  open.require_cases();
  console.print(
      run_heading(problem.name, counted(problem.cases.size(), "case"), open.limits(), screen));
  Verification verification = verify_package(
      open,
      {[&](const InputCheck& check) {
         if (check.validated == 0) {
           console.note(problem.name + ": no input validator checks the inputs");
         }
         console.print(input_check_text(check, screen));
       },
       [&](const SubmissionCheck& check) { console.print(submission_check_text(check, screen)); }},
      scope);
  console.print(verification_summary(verification, screen));
  return verification;
}

}  // namespace judge
