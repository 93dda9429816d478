#include <fmt/core.h>

#include "cli/options.hpp"
#include "cli/report_file.hpp"
#include "cli/shown_run.hpp"
#include "core/text.hpp"
#include "engine/problem_limits.hpp"
#include "engine/selection.hpp"
#include "engine/targets.hpp"
#include "report/json.hpp"
#include "report/junit.hpp"

namespace judge {
namespace {

class TestCommand {
 public:
  explicit TestCommand(CLI::App& parser)
      : jobs_(parser),
        judging_(parser),
        json_(parser, ReportFile::Kind::json),
        junit_(parser, ReportFile::Kind::junit) {
    parser
        .add_option("target", targets_,
                    "A problem's name, a source file or an executable (default: the whole kit)")
        ->type_name("");
    parser.add_option("--only", only_, "Only the cases whose name matches; may be repeated")
        ->type_name("GLOB")
        ->allow_extra_args(false);
    parser.add_option("--shard", shard_, "Only the Kth of N equal shares of the cases")
        ->type_name("K/N");
    parser.add_flag("--fail-fast", fail_fast_, "Stop at the first failure");
    parser.add_flag("-v,--verbose", verbose_, "List every case, and show every failure in full");
  }

  Exit run(Console& console) {
    if (!Shard::parse(shard_))
      throw Error("--shard needs K/N with K from 1 to N, not '" + shard_ + "'");
    ReportFile::prepare(console, {&json_, &junit_});
    Workshop workshop(console, jobs_.count());
    const Exit status =
        judge_all(console, workshop, find_targets(workshop, targets_, judging_.cases()));
    workshop.toolchain.precompile_headers();
    return status;
  }

 private:
  // One broken problem does not keep the others from being judged.
  Exit judge_all(Console& console, Workshop& workshop, const std::vector<Target>& targets) {
    const Overrides overrides = judging_.overrides();
    std::vector<RunResult> runs;
    Exit status = Exit::ok;
    for (const Target& target : targets) {
      try {
        if (std::optional<RunResult> run = judge_one(console, workshop, target, overrides)) {
          status = std::max(status, exit_for(runs.emplace_back(std::move(*run)).verdict()));
        }
      } catch (const Error& error) {
        console.error(error.what());
        status = Exit::judge_failed;
      }
      if (fail_fast_ && status != Exit::ok) break;
    }
    if (runs.empty() && status == Exit::ok)
      throw Error("no case matches --only " + join(only_, ", "));
    json_.write(console, [&] { return runs_as_json(runs); });
    junit_.write(console, [&] { return runs_as_junit(runs); });
    return status;
  }

  std::optional<RunResult> judge_one(Console& console, Workshop& workshop, const Target& target,
                                     const Overrides& overrides) {
    Problem problem = open_problem(workshop, target, overrides);
    require_cases(problem, target);
    const Limits limits = limits_of(workshop, problem);
    keep_matching(problem.cases, only_);
    if (problem.cases.empty()) return std::nullopt;
    keep_shard(problem.cases, Shard::parse(shard_).value());
    if (problem.cases.empty())
      console.note(problem.name + ": there are more shards than cases, and this one is empty");

    const Referee referee(workshop.toolchain, problem, limits);
    const Build build = workshop.toolchain.build(target.solution, judging_.build());
    const std::string rerun = fmt::format("{} test {}{}", console.program_name(),
                                          shell_quote(target.typed), judging_.as_typed());
    return judge_and_show(console, workshop, referee, build, {problem.cases, fail_fast_},
                          {problem.name, shown_path(target.solution), rerun, verbose_});
  }

  JobsOption jobs_;
  JudgingOptions judging_;
  ReportFile json_;
  ReportFile junit_;
  Words targets_;
  Words only_;
  std::string shard_ = "1/1";
  bool fail_fast_ = false;
  bool verbose_ = false;
};

}  // namespace

Subcommand add_test_command(CLI::App& app) {
  return subcommand<TestCommand>(
      app, "test", "Judge solutions on their cases",
      R"(  judge test                                   every solution of the kit
  judge test rigidrubble --only 'sample/*'     one problem, on its samples
  judge test a.py --cases tests -t 1           any file, on any folder of cases
  judge test a.cpp --checker check.cpp --junit report.xml)");
}

}  // namespace judge
