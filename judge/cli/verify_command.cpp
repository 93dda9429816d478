#include <algorithm>

#include "authoring/prepare.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/run_reports.hpp"
#include "cli/shown_run.hpp"
#include "report/html.hpp"
#include "report/json.hpp"
#include "report/junit.hpp"

namespace judge {
namespace {

class VerifyCommand {
 public:
  explicit VerifyCommand(CLI::App& parser)
      : json_(parser, ReportFile::Kind::json),
        junit_(parser, ReportFile::Kind::junit),
        html_(parser, ReportFile::Kind::html) {
    add_context_options(parser, settings_);
    add_option(parser, "problem", problems_, "",
               "A problem's name or a package's folder or zip (default: the whole kit)");
    add_limit_options(parser, overrides_);
    add_remember_option(parser, overrides_);
  }

  Exit run(Console& console) {
    ReportFile::prepare(console, {&json_, &junit_, &html_});
    Context context(console, settings_);
    std::vector<Verification> all;
    for (const Target& target : find_problems(problems_)) {
      console.carry_on_after(
          [&] {
            OpenProblem open = open_problem(context, target, overrides_, Cases::of_a_package);
            all.push_back(verify_and_show(console, open));
            return Exit::ok;
          },
          [&](const std::string& error) {
            all.push_back({.problem = target.problem_name(), .faults = {error}});
          });
    }
    json_.write(console, [&] { return verifications_as_json(all); });
    junit_.write(console, [&] { return verifications_as_junit(all); });
    html_.write(console, [&] { return verifications_as_html(all); });
    return exit_for(std::ranges::max_element(all, {}, &Verification::status)->status());
  }

 private:
  Context::Settings settings_;
  ReportFile json_;
  ReportFile junit_;
  ReportFile html_;
  Words problems_;
  Overrides overrides_;
};

}  // namespace

Subcommand add_verify_command(CLI::App& app) {
  return subcommand<VerifyCommand>(
      app, "verify", "Check that inputs are valid and that submissions get their folder's verdict",
      R"(  judge verify                                 every problem of the kit
  judge verify ~/contest/hello -t 3            an ICPC, Polygon or Library Checker package)");
}

}  // namespace judge
