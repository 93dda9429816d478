#include <fmt/core.h>

#include "authoring/prepare.hpp"
#include "base/printable.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/search_options.hpp"
#include "cli/shown_shape.hpp"
#include "cli/shrinking.hpp"
#include "judging/new_cases/case_store.hpp"
#include "report/compiler_text.hpp"
#include "report/terminal.hpp"
#include "search/stress.hpp"

namespace judge {
namespace {

class StressCommand {
 public:
  explicit StressCommand(CLI::App& parser)
      : judging_(parser), shrinking_(parser, judging_.given), search_(parser) {
    add_context_options(parser, settings_);
    add_option(parser, "target", target_, "", "A problem's name, a source file or an executable")
        ->required();
  }

  Exit run(Console& console) {
    require_save_folder(shrinking_.save_folder());
    Context context(console, settings_);
    const Target target = find_target(context, target_, judging_.cases());
    OpenProblem open = open_problem(context, target, judging_.given, Cases::as_they_are);
    const Problem& problem = open.problem();

    if (problem.reference && full_path(problem.reference->source) == target.solution) {
      console.note("the solution is its own reference, so no wrong answer can be found");
    }
    console.print(run_heading(problem.name, shown_path(target.solution), open.case_judge().limits(),
                              console.screen()));

    Build build;
    InputSource source;
    context.workers.all_of({[&] { source.generators = build_generators(open); },
                            [&] { build = open.build(target.program(), judging_.build(open)); }});
    if (!build.program) {
      console.print(run_summary({.compile_error = build.errors}, console.screen()));
      return Exit::solution_failed;
    }
    console.print(warnings_text(build.warnings, console.screen()));
    const InputTester tester(open, *build.program);
    if (source.generators.empty()) {
      show_shape(console, source.shape.emplace(require_shape(open, examples_of(open))));
    }
    const std::optional<Counterexample> found = search(console, context, tester, source);
    if (found) {
      shrinking_.finish(console, open, tester, *found, judging_.test_command(console, target.typed),
                        source.shape);
    }

    return found ? Exit::solution_failed : Exit::ok;
  }

 private:
  std::optional<Counterexample> search(Console& console, Context& context,
                                       const InputTester& tester, const InputSource& source) const {
    const StressPlan plan = search_.plan();
    StressResult result = stress(context, tester, source, plan);
    const std::string effort = fmt::format("{} in {:.1f} s with --seed {}",
                                           counted(result.runs, "run"), result.seconds, plan.seed);
    if (!result.failure) {
      if (result.rejected > 0) {
        console.print(fmt::format("  the validator rejected {} of the inputs\n", result.rejected));
      }
      console.print(printable_lines(
          fmt::format("  checked {}\n  slowest {} and {}, on `{}`\n", tester.checks(),
                      duration_text(result.slowest.cpu_ms), memory_text(result.slowest.memory_kib),
                      result.slowest_call)));
      console.print(fmt::format(
          "{}  no failure after {}\n",
          console.screen().badge(tester.checks_output() ? Verdict::AC : Verdict::RAN), effort));
      return std::nullopt;
    }
    auto& [call, example, helper_failure] = *result.failure;
    if (helper_failure) {
      throw Error(fmt::format(
          "on `{}`, {}\n{}{}", call, *helper_failure,
          keep_aside(context, shrinking_.save_folder(), "stress", example.input),
          source.shape ? ". If the statement does not allow it, save the shape and mend that"
                       : ""));
    }
    if (const auto name = example.result.verdict == Verdict::WA
                              ? tester.case_against_reference(context.workers.first())
                              : std::nullopt) {
      console.note("the reference itself gets WA on the case " + *name +
                   ", so it may be the wrong one");
    }
    console.print(fmt::format("{}  on `{}`, after {}\n",
                              console.screen().badge(example.result.verdict), printable(call),
                              effort));
    return std::move(example);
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
  judge stress a.cpp --reference brute.cpp     on inputs with the shape of the samples
  judge stress a.cpp --generator gen.py --reference brute.cpp --seconds 60
  judge stress a.cpp --cases matrixgame --seed 7 --debug)");
}

}  // namespace judge
