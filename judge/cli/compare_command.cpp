#include "authoring/prepare.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/run_reports.hpp"
#include "cli/shown_run.hpp"
#include "judging/selection.hpp"
#include "measure/comparison.hpp"
#include "report/exports.hpp"
#include "report/terminal.hpp"

namespace judge {
namespace {

class CompareCommand {
 public:
  explicit CompareCommand(CLI::App& parser)
      : judging_(parser), reports_(parser, {RunReports::json, RunReports::html}) {
    add_context_options(parser, settings_);
    add_only_option(parser, only_);
    judging_.add_seeds_option();
    add_choice_option(parser, "--by", plan_.by, "time|score",
                      "What to compare (default: time, or score with a scorer)");
    add_option(parser, "target", targets_, "",
               "OLD and NEW; or, with --against, one problem or file")
        ->required();
    add_option(parser, "--against", against_, "REV", "Take OLD from this git revision");
    add_option(parser, "--threshold", plan_.threshold_percent, "PERCENT",
               "The change that matters (default: 5, or 0.2 for scores)")
        ->check(number_between(0, 10000));
    add_option(parser, "--seconds", plan_.seconds, "S",
               "The time to spend on measuring (default: 20)")
        ->check(number_between(0, 1e6));
    parser.add_flag("--instructions", plan_.counts_instructions,
                    "Count instructions with valgrind instead of timing");
  }

  Exit run(Console& console) {
    if (targets_.size() != (against_.empty() ? 2 : 1)) {
      throw Error("compare takes OLD and NEW, or one target and --against REV");
    }
    if (plan_.counts_instructions) require_valgrind();
    reports_.prepare(console);
    Context context(console, settings_);
    const Target after = find_target(context, targets_.back(), judging_.cases());
    Target before = find_target(context, targets_.front(), judging_.cases());
    if (!against_.empty()) {
      before.solution = revision_.emplace(after.solution, against_).version_of(after.solution);
      before.typed.clear();
    }
    // A copy such as old.cpp has no cases of its own, so either may supply them.
    OpenProblem open = open_problem(context, after, judging_.given);
    const std::vector<CaseRef>& cases = open.problem().cases;
    const bool has_only_examples = !judging_.given.statement.empty() && against_.empty() &&
                                   !after.folder &&
                                   std::ranges::all_of(cases, &TestCase::is_sample);
    if (cases.empty() || has_only_examples) {
      OpenProblem other = open_problem(context, before, judging_.given);
      if (other.problem().cases.size() > cases.size()) {
        return compare(console, other, before, after);
      }
    }
    return compare(console, open, before, after);
  }

 private:
  Exit compare(Console& console, OpenProblem& open, const Target& before,
               const Target& after) const {
    open.require_cases();
    const std::vector<CaseRef> cases = matching_cases(open.problem().cases, only_);
    if (cases.empty()) throw Error("no case matches --only {}", join(only_, ", "));
    for (const std::string& pattern : unmatched_patterns(cases, only_)) {
      console.note("no case matches --only " + pattern);
    }
    const Measure measure = plan_.measure_for(open.problem());
    std::vector<Contender> judged;
    for (const Target* target : {&before, &after}) {
      const bool is_from_git = revision_ && target == &before;
      BuildOptions options = judging_.build(open);
      if (is_from_git) revision_->redirect(options);
      const Solution solution{is_from_git ? against_ : shown_path(target->solution),
                              open.build(target->program(), options)};
      const RunResult run =
          judge_and_show(console, open, solution, {.cases = cases, .accepts_missing_cases = true},
                         judging_.test_command(console, target->typed, open.problem().folder));
      if (!can_be_compared(run, measure)) {
        console.error(solution.label + " must pass the cases before it can be compared");
        return exit_for(run.verdict());
      }
      judged.push_back({target->solution, solution.build, run});
    }
    try {
      return show(console, compare_solutions(open, cases, judged[0], judged[1], plan_));
    } catch (const FlakySolution& failure) {
      console.error(failure.what());
      return Exit::solution_failed;
    }
  }

  Exit show(Console& console, const ComparisonResult& result) const {
    const Timing& timing = result.timing;
    console.print('\n' + timing_text(timing, console.screen()));
    reports_.write(console, RunReports::json, [&] { return timing_as_json(timing); });
    reports_.write(console, RunReports::html, [&] { return timing_as_html(timing); });
    if (result.breaks_cases) {
      console.error(timing.new_name + " fails on more cases than " + timing.old_name);
    }
    return result.is_regression() ? Exit::solution_failed : Exit::ok;
  }

  Context::Settings settings_;
  Words only_;
  JudgingOptions judging_;
  RunReports reports_;
  Words targets_;
  std::string against_;
  std::optional<Revision> revision_;
  ComparePlan plan_;
};

}  // namespace

Subcommand add_compare_command(CLI::App& app) {
  return subcommand<CompareCommand>(app, "compare",
                                    "Say whether a solution became faster, or scores better",
                                    R"(  judge compare old.cpp new.cpp --cases tests
  judge compare matrixgame --against main      the working copy against a git revision
  judge compare rigidrubble --against HEAD --instructions
  judge compare a.cpp --against HEAD --cases in --scorer vis)");
}

}  // namespace judge
