#include <fmt/format.h>

#include "authoring/prepare.hpp"
#include "base/printable.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/shown_run.hpp"
#include "cli/shrinking.hpp"
#include "report/terminal.hpp"
#include "search/worst/worst.hpp"

namespace judge {
namespace {

class WorstCommand {
 public:
  explicit WorstCommand(CLI::App& parser) : judging_(parser), search_(parser) {
    add_context_options(parser, settings_);
    add_target_argument(parser, target_);
    add_option(parser, "--reference", judging_.given.reference, "SOURCE",
               "The solution that gives the answer (default: the problem's)");
    add_option(parser, "--validator", judging_.given.validator, "SOURCE",
               "Exits with 0 or 42 for a valid input (default: the problem's)");
    add_option(parser, "--save", save_, "DIR",
               "Where the input goes (default: among the problem's cases)");
  }

  Exit run(Console& console) const {
    require_save_folder(save_);
    Context context(console, settings_);
    const Target target = find_target(context, target_, judging_.cases());
    OpenProblem open = open_problem(context, target, judging_.given);
    const Problem& problem = open.problem();
    console.print(run_heading(problem.name, shown_path(target.solution), open.case_judge().limits(),
                              console.screen()));
    const Build build = open.build(target.program(), judging_.build(open));
    if (!show_build(console, build)) return Exit::solution_failed;
    StressPlan plan = search_.plan();
    const Examples examples = examples_for_worst(open, plan);
    const ProblemShape shape = require_shape(open, examples);
    show_shape(console, shape);
    const InputTester tester(open, build.program.value());
    WorkMeter meter(open, build.program.value(), target.program(), judging_.build(open),
                    plan.seconds);
    console.print(fmt::format("  searching by {}, with --seed {}\n",
                              meter.counts() ? "counted work" : "CPU time", plan.seed));

    const FoundWorst found = find_worst(open, meter, tester, shape.shape, examples, plan, save_);
    console.print(worst_text(found.worst, !found.was_interrupted, console.screen()));
    const FollowUp follow_up = judging_.follow_up(console, target.typed);
    const bool fails = is_failure(found.worst.result.verdict);
    if (found.find.is_guess && fails) console.print(possible_counterexample_text);
    if (found.find.saved) {
      console.print(printable_lines(saved_text(*found.find.saved) +
                                    (found.answer ? "\n" : ", without an answer\n") +
                                    kept_apart_text(problem, found.find, follow_up)));
    }
    // So small a worst case suggests that the bounds are only those of the samples.
    constexpr std::size_t small_input_bytes = 2000;
    const bool is_small = found.input.size() < small_input_bytes;
    if (shape.shape.is_guess() && (is_small || shape.is_stated()) && !fails) {
      console.print(bounds_advice(shape, follow_up));
    }
    throw_if_interrupted();
    return exit_for(found.worst.result.verdict);
  }

 private:
  Context::Settings settings_;
  JudgingOptions judging_;
  SearchOptions search_;
  std::string target_;
  std::string save_;
};

}  // namespace

Subcommand add_worst_command(CLI::App& app) {
  return subcommand<WorstCommand>(
      app, "worst", "Search for the input on which a solution does most work, and save it",
      R"(  judge worst a.cpp --statement page.html      at the statement's full size
  judge worst a.cpp                            within the sizes of its cases
  judge worst a.cpp --shape big.shape --seconds 60
  judge worst rigidrubble --seed 1 --runs 100000)");
}

}  // namespace judge
