#include <fmt/core.h>

#include "authoring/prepare.hpp"
#include "base/printable.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/shown_run.hpp"
#include "cli/shrinking.hpp"
#include "report/terminal.hpp"
#include "search/stress.hpp"

namespace judge {
namespace {

class StressCommand {
 public:
  explicit StressCommand(CLI::App& parser)
      : judging_(parser), shrinking_(parser, judging_.given), search_(parser) {
    add_context_options(parser, settings_);
    add_target_argument(parser, target_);
  }

  Exit run(Console& console) {
    require_save_folder(shrinking_.save_folder());
    Context context(console, settings_);
    const Target target = find_target(context, target_, judging_.cases());
    OpenProblem open = open_problem(context, target, judging_.given, Cases::as_they_are);
    const Problem& problem = open.problem();

    console.print(run_heading(problem.name, shown_path(target.solution), open.case_judge().limits(),
                              console.screen()));

    Build build;
    InputSource source;
    context.workers.all_of({[&] { source.generators = build_generators(open); },
                            [&] { build = open.build(target.program(), judging_.build(open)); }});
    if (!show_build(console, build)) return Exit::solution_failed;
    const InputTester tester(open, build.program.value(), target.solution);
    if (tester.is_own_reference()) {
      console.note("the solution is its own reference, so no wrong answer can be found");
    }

    StressPlan plan = search_.plan();
    const KnownCases known = run_known_cases(open, tester, plan);
    const FollowUp follow_up = judging_.follow_up(console, target.typed);
    show_known_cases(console, problem, known);
    if (source.generators.empty()) source.shape = shape_for_stress(open, tester, known);
    if (source.shape) show_shape(console, *source.shape);
    const StressResult result = stress(context, tester, source, plan, [&] {
      return build_for_overflows(open, target.program(), tester.solution(), judging_.build(open));
    });
    const std::string effort = fmt::format("{} in {:.1f} s with --seed {}",
                                           counted(result.runs, "run"), result.seconds, plan.seed);
    if (result.failure) {
      announce(console, context, *result.failure, source, result.is_guess, effort);
      shrinking_.finish(console, open, result.failure->tester ? *result.failure->tester : tester,
                        result.failure->example, follow_up, source.shape);
      return Exit::solution_failed;
    }
    if (const std::optional<CaseResult>& failure = known.failure) {
      if (result.runs > 0) console.note("the search found no other failure after " + effort);
      console.print(
          fmt::format("{}{}  on the known case {}\n{}", evidence_text(*failure, console.screen()),
                      console.screen().badge(failure->verdict), printable(failure->test->name),
                      again_text(follow_up.test, *failure)));
      return Exit::solution_failed;
    }
    if (source.shape && result.is_guess) console.print(bounds_advice(*source.shape, follow_up));
    show_all_clear(console, tester, result, effort, source.shape && source.shape->is_stated());
    return Exit::ok;
  }

 private:
  static void show_known_cases(Console& console, const Problem& problem, const KnownCases& known) {
    if (known.failure) {
      console.print(case_line(*known.failure, console.screen()));
    } else if (!problem.cases.empty()) {
      console.print(
          fmt::format("  no failure on {} of the {}{}\n", known.passed,
                      counted(problem.cases.size(), "known case"),
                      known.passed < problem.cases.size() ? "; `judge test` runs them all" : ""));
    }
  }

  static void show_all_clear(Console& console, const InputTester& tester,
                             const StressResult& result, const std::string& effort,
                             bool is_stated) {
    if (result.rejected > 0) {
      console.print(fmt::format("  the validator rejected {} of the inputs\n", result.rejected));
    }
    console.print(printable_lines(fmt::format(
        "  checked {}{}\n  slowest {} and {}, on `{}`\n", tester.checks(),
        preceded("\n  ", join(result.also_checked, "\n  ")), duration_text(result.slowest.cpu_ms),
        memory_text(result.slowest.memory_kib), result.slowest_call)));
    console.print(fmt::format(
        "{}  no failure after {}, {} {}\n", console.screen().badge(result.all_clear), effort,
        result.is_guess && !is_stated ? "but only within guessed bounds:" : "on", result.reached));
  }

  void announce(Console& console, Context& context, const StressFailure& failure,
                const InputSource& source, bool is_guess, const std::string& effort) const {
    const auto& [call, example, helper_failure, tester] = failure;
    if (helper_failure) {
      throw Error(
          "on `{}`, {}\n{}{}", call, *helper_failure,
          keep_aside(context, shrinking_.save_folder(), "stress", example.input),
          source.shape ? ". If the fault is the input's, save the shape and mend that" : "");
    }
    console.print(fmt::format("{}  on {}`{}`, after {}\n",
                              console.screen().badge(example.result.verdict),
                              is_guess ? "a possible input, " : "", printable(call), effort));
  }

  Context::Settings settings_;
  JudgingOptions judging_;
  Shrinking shrinking_;
  SearchOptions search_;
  std::string target_;
};

}  // namespace

Subcommand add_stress_command(CLI::App& app) {
  return subcommand<StressCommand>(
      app, "stress", "Search for an input that fails, shrink it, and save it as a case",
      R"(  judge stress rigidrubble                     with the problem's own generator and reference
  judge stress a.cpp --reference brute.cpp --statement page.html
  judge stress a.cpp --reference brute.cpp     on inputs with the shape of the samples
  judge stress a.cpp --generator gen.py --reference brute.cpp --seconds 60
  judge stress a.cpp --cases matrixgame --seed 7 --debug)");
}

}  // namespace judge
