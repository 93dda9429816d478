#include "authoring/prepare.hpp"
#include "base/hash.hpp"
#include "classroom/classroom.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/run_reports.hpp"
#include "judging/selection.hpp"
#include "report/terminal.hpp"
#include "workspace/shards.hpp"

namespace judge {
namespace {

class GradeCommand {
 public:
  explicit GradeCommand(CLI::App& parser) : judging_(parser), reports_(parser) {
    add_context_options(parser, settings_);
    add_only_option(parser, only_);
    judging_.add_seeds_option();
    add_option(parser, "folder", folder_, "",
               "A folder or a zip, whose files and subfolders are the submissions")
        ->required();
    add_shard_option(parser, shard_, "Only the Kth of N equal shares of the submissions");
  }

  Exit run(Console& console) const {
    reports_.prepare(console);
    Context context(console, settings_);
    OpenProblem open =
        open_problem(context, problem_to_grade_on(folder_, judging_.cases()), judging_.given);
    open.require_cases();
    const Problem& problem = open.problem();
    GradePlan plan{list_handed_in(context, folder_, problem), matching_cases(problem.cases, only_),
                   judging_.build(open), reports_.shows_failures()};
    std::erase_if(plan.submissions, [&](const fs::path& file) { return reports_.go_to(file); });
    if (plan.submissions.empty()) throw Error("{} holds no submission", folder_);
    if (const Words unmatched = unmatched_patterns(problem.cases, only_); !unmatched.empty()) {
      throw Error("no case matches --only {}", unmatched[0]);
    }
    if (plan.cases.size() < problem.cases.size()) {
      console.note("--only selects {} of {}", plan.cases.size(),
                   counted(problem.cases.size(), "case"));
    }
    if (plan.options.debug) {
      console.note("builds with sanitizers get more time and memory than the limits below");
    }
    Report report{.is_grades = true};
    if (shard_) {
      report.shard = {*shard_, submissions_hash(context.toolchain, plan.submissions, plan.options),
                      hash_of(cases_hash(problem, plan.cases) + limits_text(open.limits()))};
      plan.submissions = shard_->share_of(plan.submissions);
      if (plan.submissions.empty()) {
        console.note("there are more shards than submissions, and this one is empty");
      }
    }
    console.print(run_heading(problem.name, folder_, open.limits(), console.screen()));

    std::vector<GradeRow> rows(plan.submissions.size(), GradeRow(RunResult()));
    report.runs.resize(reports_.lists_cases() ? rows.size() : 0);
    plan.on_run = [&](std::size_t index, RunResult run) {
      rows[index] = GradeRow(run);
      if (reports_.lists_cases()) report.runs[index] = std::move(run);
    };
    grade_all(open, plan);
    reports_.write_grades(console, report, rows);
    throw_if_interrupted();
    Exit status = Exit::ok;
    for (const GradeRow& row : rows) status = std::max(status, exit_for(row.verdict));
    return status;
  }

 private:
  Context::Settings settings_{.sandboxing = Sandboxing::all};
  JudgingOptions judging_;
  RunReports reports_;
  Words only_;
  std::string folder_;
  std::optional<Shard> shard_;
};

}  // namespace

Subcommand add_grade_command(CLI::App& app) {
  return subcommand<GradeCommand>(app, "grade",
                                  "Judge a folder of submissions in a sandbox, and print a table",
                                  R"(  judge grade handed-in --cases tests --csv marks.csv
  judge grade export.zip --cases package --html marks.html
  judge grade handed-in --cases tests --shard 1/4 --json 1.json)");
}

}  // namespace judge
