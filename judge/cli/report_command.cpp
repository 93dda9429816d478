#include "authoring/prepare.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/run_reports.hpp"
#include "cli/shown_run.hpp"
#include "report/exports.hpp"
#include "workspace/shards.hpp"

namespace judge {
namespace {

class ReportCommand {
 public:
  explicit ReportCommand(CLI::App& parser) : reports_(parser) {
    add_option(parser, "file", files_, "", "The JSON of each shard")->required();
    add_option(parser, "--cases", cases_, "NAME|DIR",
               "The problem, if it has a grader of its own or the reports are release 1's");
    add_sandbox_options(parser, settings_.sandboxing);
    parser.add_flag("-v,--verbose", verbose_, "List every case");
  }

  Exit run(Console& console) const {
    reports_.prepare(console);
    const Report report = merge(console, mapped(files_, read_report));
    Exit status = Exit::ok;
    for (const RunResult& run : report.runs) {
      for (const std::string& gap : run.gaps) console.note(run.problem + ": " + gap);
      if (!report.is_grades) show_run(console, run, verbose_);
      status = std::max(status, exit_for(run.verdict()));
    }
    reports_.write(console, report);
    return status;
  }

 private:
  Report merge(Console& console, std::vector<Report> shards) const {
    if (cases_.empty()) return merge_reports(std::move(shards), nullptr);
    Context context(console, settings_);
    const OpenProblem open = open_problem(context, {.folder = find_problem_folder(cases_)}, {});
    return merge_reports(std::move(shards), &open);
  }

  Context::Settings settings_;
  RunReports reports_;
  Words files_;
  std::string cases_;
  bool verbose_ = false;
};

}  // namespace

Subcommand add_report_command(CLI::App& app) {
  return subcommand<ReportCommand>(app, "report",
                                   "Merge the JSON of --shard runs into the result of one run",
                                   R"(  judge report 1.json 2.json 3.json
  judge report shard-*.json --html report.html --junit report.xml)");
}

}  // namespace judge
