#include <fmt/core.h>
#include <algorithm>
#include <array>

#include "authoring/prepare.hpp"
#include "authoring/verify.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/report_file.hpp"
#include "report/json.hpp"
#include "report/junit.hpp"
#include "report/terminal.hpp"

namespace judge {
namespace {

class VerifyCommand {
 public:
  explicit VerifyCommand(CLI::App& parser)
      : json_(parser, ReportFile::Kind::json), junit_(parser, ReportFile::Kind::junit) {
    add_jobs_option(parser, jobs_);
    add_option(parser, "problem", problems_, "",
               "A problem's name or a package's folder (default: the whole kit)");
    add_limit_options(parser, overrides_);
  }

  Exit run(Console& console) {
    ReportFile::prepare(console, {&json_, &junit_});
    Context context(console, jobs_);
    std::vector<Verification> all;
    for (const Target& target : find_problems(problems_)) {
      console.carry_on_after(
          [&] {
            all.push_back(verify(console, context, target));
            return Exit::ok;
          },
          [&](const std::string& error) {
            all.push_back({.problem = target.problem_name(), .faults = {error}});
          });
    }
    json_.write(console, [&] { return verifications_as_json(all); });
    junit_.write(console, [&] { return verifications_as_junit(all); });
    constexpr std::array exits{Exit::ok, Exit::ok, Exit::solution_failed, Exit::judge_failed};
    return exits.at(static_cast<std::size_t>(
        std::ranges::max_element(all, {}, &Verification::status)->status()));
  }

 private:
  Verification verify(Console& console, Context& context, const Target& target) const {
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
    Verification verification = verify_package(
        open, {[&](const InputCheck& check) { console.print(input_check_text(check, screen)); },
               [&](const SubmissionCheck& check) {
                 console.print(submission_check_text(check, screen));
               }});
    console.print(verification_summary(verification, screen));
    return verification;
  }

  std::size_t jobs_ = 1;
  ReportFile json_;
  ReportFile junit_;
  Words problems_;
  Overrides overrides_;
};

}  // namespace

Subcommand add_verify_command(CLI::App& app) {
  return subcommand<VerifyCommand>(
      app, "verify", "Check that inputs are valid and that submissions get their folder's verdict",
      R"(  judge verify                                 every problem of the kit
  judge verify ~/contest/hello -t 3            any ICPC package)");
}

}  // namespace judge
