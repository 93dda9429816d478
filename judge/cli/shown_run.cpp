#include "cli/shown_run.hpp"

#include <fmt/core.h>

#include "base/printable.hpp"
#include "base/text.hpp"
#include "report/terminal.hpp"

namespace judge {
namespace {

// Shows only the first failure of each kind in full, so that it does not scroll off the screen.
class CasePrinter {
 public:
  CasePrinter(Console& console, bool verbose) : console_(console), verbose_(verbose) {}

  void print(const CaseResult& result) {
    if (result.verdict == Verdict::AC && !result.evidence && !verbose_) return;
    const int rank = ++seen_[result.verdict];
    const bool failed = is_failure(result.verdict);
    const int most_lines = failed || result.verdict == Verdict::RAN ? 10 : 3;
    if (!verbose_ && rank > most_lines) {
      if (result.verdict != Verdict::AC) ++left_out_;
      return;
    }
    const bool detailed = result.evidence && (verbose_ || !failed || rank == 1);
    console_.print(case_line(result, console_.screen()) +
                   (detailed ? evidence_text(*result.evidence, console_.screen()) : ""));
  }

  void finish() {
    if (left_out_ > 0) {
      console_.print(fmt::format("  and {} more; -v lists every case\n", left_out_));
    }
  }

 private:
  Console& console_;
  bool verbose_;
  std::map<Verdict, int> seen_;
  int left_out_ = 0;
};

}  // namespace

RunResult judge_and_show(Console& console, OpenProblem& open, const Solution& solution,
                         RunPlan plan, const std::string& rerun, bool verbose) {
  const Limits& limits = open.case_judge().limits();
  console.print(run_heading(open.problem().name, solution.label, limits, console.screen()));
  if (const auto& program = solution.build.program; program && program->instrumented) {
    console.note("with sanitizers the limits are " + limits_text(program->allowed(limits)));
  }
  CasePrinter printer(console, verbose);
  plan.on_result = [&](const CaseResult& result) { printer.print(result); };
  RunResult run = open.judge(solution, plan);
  printer.finish();
  console.print(run_summary(run, console.screen()));
  if (const CaseResult* failure = rerun.empty() ? nullptr : run.first_failure()) {
    console.print("    again: " + printable(rerun + " --only " + shell_quote(failure->test->name)) +
                  '\n');
  }
  return run;
}

}  // namespace judge
