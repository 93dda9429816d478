
#include "authoring/prepare.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/report_file.hpp"
#include "cli/shown_run.hpp"
#include "judging/targets/selection.hpp"
#include "measure/revision.hpp"
#include "measure/timer.hpp"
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
  std::int64_t peak_kib = 0;
};

class CompareCommand {
 public:
  explicit CompareCommand(CLI::App& parser)
      : judging_(parser),
        json_(parser, ReportFile::Kind::json),
        html_(parser, ReportFile::Kind::html) {
    add_jobs_option(parser, jobs_);
    add_only_option(parser, only_);
    add_option(parser, "target", targets_, "",
               "OLD and NEW; or, with --against, one problem or file")
        ->required();
    add_option(parser, "--against", against_, "REV", "Take OLD from this git revision");
    add_option(parser, "--threshold", threshold_percent_, "PERCENT",
               "The change that matters (default: 5)")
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
    Context context(console, jobs_);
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
    for (ComparedSolution* solution : {&before, &after}) {
      BuildOptions options = judging_.build(problem);
      if (solution->revision != nullptr) {
        options.flags = solution->revision->redirect_includes(options.flags);
      }
      solution->build = open.build(solution->target.solution, options);
      const RunResult run =
          judge_and_show(console, open, {solution->label, solution->build},
                         {.cases = cases, .accepts_missing_cases = true},
                         judging_.test_command(console, solution->target.typed, problem.folder));
      solution->peak_kib = run.peak_memory_kib();
      if (!is_failure(run.verdict())) continue;
      console.error(solution->label + " must pass the cases before it can be compared");
      return exit_for(run.verdict());
    }

    Timing timing{.problem = problem.name,
                  .old_name = before.label,
                  .new_name = after.label,
                  .threshold = threshold_percent_ / 100,
                  .old_memory_kib = before.peak_kib,
                  .new_memory_kib = after.peak_kib};
    try {
      measure(context, {open, cases, *before.build.program, *after.build.program},
              after.target.solution, timing);
    } catch (const FlakySolution& failure) {
      console.error(failure.what());
      return Exit::solution_failed;
    }
    console.print('\n' + timing_text(timing, console.screen()));
    json_.write(console, [&] { return timing_as_json(timing); });
    html_.write(console, [&] { return timing_as_html(timing); });
    return timing.finding() == Change::slower ? Exit::solution_failed : Exit::ok;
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

  std::size_t jobs_ = 1;
  Words only_;
  JudgingOptions judging_;
  ReportFile json_;
  ReportFile html_;
  Words targets_;
  std::string against_;
  double threshold_percent_ = 5;
  double seconds_ = 20;
  bool instructions_ = false;
};

}  // namespace

Subcommand add_compare_command(CLI::App& app) {
  return subcommand<CompareCommand>(app, "compare",
                                    "Say whether a solution became faster or slower",
                                    R"(  judge compare old.cpp new.cpp --cases tests
  judge compare matrixgame --against main      the working copy against a git revision
  judge compare rigidrubble --against HEAD --instructions)");
}

}  // namespace judge
