
#include "authoring/prepare.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/run_reports.hpp"
#include "cli/shown_run.hpp"
#include "judging/selection.hpp"
#include "measure/comparison.hpp"
#include "report/html.hpp"
#include "report/json.hpp"
#include "report/timing_text.hpp"

namespace judge {
namespace {

struct ComparedSolution {
  Target target;
  std::string label;
  const Revision* revision = nullptr;
  Build build{};
  RunResult run{};
};

class CompareCommand {
 public:
  explicit CompareCommand(CLI::App& parser)
      : judging_(parser),
        json_(parser, ReportFile::Kind::json),
        html_(parser, ReportFile::Kind::html) {
    add_context_options(parser, settings_);
    add_only_option(parser, only_);
    judging_.add_seeds_option();
    add_option(parser, "--by", by_, "time|score",
               "What to compare (default: time, or score with a scorer)")
        ->check(CLI::IsMember({"time", "score"}).description(""));
    add_option(parser, "target", targets_, "",
               "OLD and NEW; or, with --against, one problem or file")
        ->required();
    add_option(parser, "--against", against_, "REV", "Take OLD from this git revision");
    add_option(parser, "--threshold", threshold_percent_, "PERCENT",
               "The change that matters (default: 5, or 0.2 for scores)")
        ->check(number_between(0, 10000));
    add_option(parser, "--seconds", seconds_, "S", "The time to spend on measuring (default: 20)")
        ->check(number_between(0, 1e6));
    parser.add_flag("--instructions", instructions_,
                    "Count instructions with valgrind instead of timing");
  }

  Exit run(Console& console) {
    if (targets_.size() != (against_.empty() ? 2 : 1)) {
      throw Error("compare takes OLD and NEW, or one target and --against REV");
    }
    if (instructions_) require_valgrind();
    ReportFile::prepare(console, {&json_, &html_});
    Context context(console, settings_);
    ComparedSolution after = solution_named(context, targets_.back());
    ComparedSolution before = solution_named(context, targets_.front());
    std::optional<Revision> revision;
    if (!against_.empty()) {
      before.target.solution =
          revision.emplace(after.target.solution, against_).version_of(after.target.solution);
      before.target.typed.clear();
      before.label = against_;
      before.revision = &*revision;
    }
    // A copy such as old.cpp has no cases of its own, so either may supply them.
    OpenProblem open = open_problem(context, after.target, judging_.given);
    if (open.problem().cases.empty()) {
      OpenProblem other = open_problem(context, before.target, judging_.given);
      if (!other.problem().cases.empty()) return compare(console, other, before, after);
    }
    return compare(console, open, before, after);
  }

 private:
  ComparedSolution solution_named(Context& context, const std::string& name) const {
    const Target target = find_target(context, name, judging_.cases());
    return {target, shown_path(target.solution)};
  }

  Exit compare(Console& console, OpenProblem& open, ComparedSolution& before,
               ComparedSolution& after) const {
    open.require_cases();
    Context& context = open.context();
    const Problem& problem = open.problem();
    const std::vector<CaseRef> cases = matching_cases(problem.cases, only_);
    if (cases.empty()) throw Error("no case matches --only " + join(only_, ", "));
    const bool by_score = by_.empty() ? problem.is_heuristic() && !instructions_ : by_ == "score";
    if (by_score && instructions_) throw Error("--by score allows no --instructions");
    for (ComparedSolution* solution : {&before, &after}) {
      BuildOptions options = judging_.build(open);
      if (solution->revision != nullptr) {
        solution->revision->redirect(options);
      }
      solution->build = open.build(solution->target.program(), options);
      const RunResult& run = solution->run =
          judge_and_show(console, open, {solution->label, solution->build},
                         {.cases = cases, .accepts_missing_cases = true},
                         judging_.test_command(console, solution->target.typed, problem.folder));

      const bool has_scores = by_score && !run.compile_error && run.verdict() != Verdict::JE;
      if (!is_failure(run.verdict()) || has_scores) continue;
      console.error(solution->label + " must pass the cases before it can be compared");
      return exit_for(run.verdict());
    }

    Timing timing{.problem = problem.name,
                  .old_name = before.label,
                  .new_name = after.label,
                  .threshold = threshold_percent_.value_or(by_score ? 0.2 : 5) / 100,
                  .old_memory_kib = before.run.peak_memory_kib(),
                  .new_memory_kib = after.run.peak_memory_kib(),
                  .more_is_better = by_score && !problem.minimises};
    try {
      if (by_score) {
        compare_scores(before.run, after.run, timing);
      } else {
        measure(context, {open, cases, *before.build.program, *after.build.program},
                after.target.solution, timing);
      }
    } catch (const FlakySolution& failure) {
      console.error(failure.what());
      return Exit::solution_failed;
    }
    console.print('\n' + timing_text(timing, console.screen()));
    json_.write(console, [&] { return timing_as_json(timing); });
    html_.write(console, [&] { return timing_as_html(timing); });
    const bool breaks_cases = by_score && (problem.is_heuristic() || problem.minimises) &&
                              after.run.count(Verdict::AC) < before.run.count(Verdict::AC);
    if (breaks_cases) console.error(after.label + " fails on more cases than " + before.label);
    return timing.finding() == Change::worse || breaks_cases ? Exit::solution_failed : Exit::ok;
  }

  void measure(Context& context, const ComparedPair& compared, const fs::path& new_solution,
               Timing& timing) const {
    if (instructions_) return count_instructions(context, compared, timing);
    time_both(context, compared, seconds_, timing);
    if (const std::optional<double> startup = startup_ms(context, new_solution)) {
      timing.startup_share = *startup * static_cast<double>(timing.cases.size()) /
                             std::max(timing.total.before, timing.total.after);
    }
  }

  Context::Settings settings_;
  Words only_;
  JudgingOptions judging_;
  ReportFile json_;
  ReportFile html_;
  Words targets_;
  std::string against_;
  std::string by_;
  std::optional<double> threshold_percent_;
  std::optional<double> seconds_;
  bool instructions_ = false;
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
