#include <fmt/core.h>

#include <random>

#include "authoring/prepare.hpp"
#include "base/printable.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/shrinking.hpp"
#include "judging/new_cases/case_store.hpp"
#include "report/compiler_text.hpp"
#include "report/terminal.hpp"
#include "search/stress.hpp"

namespace judge {
namespace {

class StressCommand {
 public:
  explicit StressCommand(CLI::App& parser) : judging_(parser), shrinking_(parser, judging_.given) {
    add_jobs_option(parser, jobs_);
    add_option(parser, "target", target_, "", "A problem's name, a source file or an executable")
        ->required();
    add_option(parser, "--runs", runs_, "N", "Stop after this many runs")
        ->check(number_between(1, 1e15));
    add_option(parser, "--seconds", seconds_, "S",
               "Stop after this long (default: 10, unless --runs is given)")
        ->check(number_between(0, 1e9));
    add_option(parser, "--seed", seed_, "N", "The first run's seed (default: a random one)")
        ->check(number_between(0, 1e18));
  }

  Exit run(Console& console) {
    Context context(console, jobs_);
    const Target target = find_target(context, target_, judging_.cases());
    OpenProblem open = open_problem(context, target, judging_.given, Cases::as_they_are);
    const Problem& problem = open.problem();

    if (problem.reference && full_path(problem.reference->source) == target.solution) {
      console.note("the solution is its own reference, so no wrong answer can be found");
    }
    console.print(run_heading(problem.name, shown_path(target.solution), open.case_judge().limits(),
                              console.screen()));

    Build build;
    std::vector<StressGenerator> generators;
    context.workers.all_of({[&] { generators = build_generators(open); },
                            [&] { build = open.build(target.solution, judging_.build(problem)); }});
    if (!build.program) {
      console.print(run_summary({.compile_error = build.errors}, console.screen()));
      return Exit::solution_failed;
    }
    console.print(warnings_text(build.warnings, console.screen()));
    const InputTester tester(open, *build.program);
    const std::optional<Counterexample> found = search(console, context, tester, generators);
    if (found) {
      shrinking_.finish(console, context, tester, *found, problem,
                        judging_.test_command(console, target.typed));
    }

    return found ? Exit::solution_failed : Exit::ok;
  }

 private:
  std::optional<Counterexample> search(Console& console, Context& context,
                                       const InputTester& tester,
                                       const std::vector<StressGenerator>& generators) const {
    const StressPlan plan{seed_, runs_.value_or(std::numeric_limits<std::size_t>::max()),
                          seconds_.value_or(runs_ ? std::numeric_limits<double>::infinity() : 10)};
    StressResult result = stress(context, tester, generators, plan);
    const std::string effort = fmt::format("{} in {:.1f} s with --seed {}",
                                           counted(result.runs, "run"), result.seconds, seed_);
    if (!result.failure) {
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
      throw Error(
          fmt::format("on `{}`, {}\nThe input is kept as {}", call, *helper_failure,
                      shown_path(keep_aside(shrinking_.save_folder(), "stress", example.input))));
    }
    console.print(fmt::format("{}  on `{}`, after {}\n",
                              console.screen().badge(example.result.verdict), printable(call),
                              effort));
    return std::move(example);
  }

  std::size_t jobs_ = 1;
  JudgingOptions judging_;
  Shrinking shrinking_;
  std::string target_;

  std::optional<std::size_t> runs_;
  std::optional<double> seconds_;
  std::uint64_t seed_ =
      std::random_device()() % 1'000'000'000;  // It stays within a generator's int.
};

}  // namespace

Subcommand add_stress_command(CLI::App& app) {
  return subcommand<StressCommand>(
      app, "stress", "Search for an input that fails, shrink it, and save it as a case",
      R"(  judge stress rigidrubble                     with the problem's own generator and reference
  judge stress a.cpp --generator gen.py --reference brute.cpp --seconds 60
  judge stress a.cpp --cases matrixgame --seed 7 --debug)");
}

}  // namespace judge
