#include <fmt/core.h>

#include "authoring/prepare.hpp"
#include "authoring/verify.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/report_file.hpp"
#include "report/json.hpp"
#include "report/terminal.hpp"

namespace judge {
namespace {

class VerifyCommand {
 public:
  explicit VerifyCommand(CLI::App& parser) : json_(parser, ReportFile::Kind::json) {
    add_jobs_option(parser, jobs_);
    add_option(parser, "problem", problems_, "",
               "A problem's name or a package's folder (default: the whole kit)");
    add_limit_options(parser, overrides_);
  }

  Exit run(Console& console) {
    ReportFile::prepare(console, {&json_});
    Context context(console, jobs_);
    Exit status = Exit::ok;
    for (const fs::path& folder : find_problem_folders(problems_)) {
      status = std::max(status, console.carry_on_after(
                                    [&] { return verify(console, context, {.folder = folder}); }));
    }
    json_.write(console, [&] { return runs_as_json(runs_); });

    return status;
  }

 private:
  Exit verify(Console& console, Context& context, const Target& target) {
    const Screen& screen = console.screen();
    OpenProblem open = open_problem(context, target, overrides_);
    const Problem& problem = open.problem();
    if (!problem.is_package) {
      throw Error(shown_path(problem.folder) +
                  " is no problem package: it has no problem.yaml and no data/secret");
    }
    open.require_cases();
    console.print(
        run_heading(problem.name, counted(problem.cases.size(), "case"), open.limits(), screen));
    const InputCheck inputs = verify_inputs(context, problem);
    console.print(input_check_text(inputs, screen));

    Exit status = inputs.faults.empty() ? Exit::ok : Exit::judge_failed;
    using enum SubmissionCheck::Outcome;
    std::map<SubmissionCheck::Outcome, int> counts;
    bool has_accepted = false;
    verify_submissions(open, [&](SubmissionCheck check) {
      console.print(submission_check_text(check, screen));
      ++counts[check.outcome];
      if (!check.run) return;
      has_accepted = has_accepted || check.is_accepted;
      if (check.outcome == missed) {
        status = std::max({status, Exit::solution_failed, exit_for(check.run->verdict())});
        if (std::ranges::any_of(check.run->cases, &CaseResult::interactor_failed)) {
          status = Exit::judge_failed;
        }
      }
      runs_.push_back(std::move(*check.run));
    });
    if (!has_accepted) {
      console.note(problem.name +
                   ": no accepted submission was run, so nothing confirms the answers");
    }
    console.print(fmt::format("{}  submissions: {} as expected, {} missed, {} skipped\n",
                              status == Exit::ok ? screen.paint(Colour::green, "OK")
                                                 : screen.paint(Colour::red, "FAILED"),
                              counts[as_expected], counts[missed], counts[skipped]));
    return status;
  }

  std::size_t jobs_ = 1;
  ReportFile json_;
  Words problems_;
  Overrides overrides_;
  std::vector<RunResult> runs_;
};

}  // namespace

Subcommand add_verify_command(CLI::App& app) {
  return subcommand<VerifyCommand>(
      app, "verify", "Check that inputs are valid and that submissions get their folder's verdict",
      R"(  judge verify                                 every problem of the kit
  judge verify ~/contest/hello -t 3            any ICPC package)");
}

}  // namespace judge
