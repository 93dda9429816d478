#include "authoring/prepare.hpp"
#include "base/printable.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/run_reports.hpp"
#include "cli/shown_run.hpp"
#include "cli/shrinking.hpp"
#include "judging/case_judge.hpp"
#include "judging/selection.hpp"
#include "workspace/new_cases/case_store.hpp"
#include "workspace/shards.hpp"

namespace judge {
namespace {

class TestCommand {
 public:
  explicit TestCommand(CLI::App& parser)
      : judging_(parser), reports_(parser), shrinking_(parser, judging_.given) {
    add_context_options(parser, settings_);
    add_only_option(parser, only_);
    judging_.add_seeds_option();
    add_option(parser, "--outputs", outputs_, "DIR",
               "Keep each output there as CASE.txt, as for a visualiser");
    add_option(parser, "target", targets_, "",
               "A problem's name, a source file or an executable (default: the whole kit)");
    add_shard_option(parser, shard_, "Only the Kth of N equal shares of the cases");
    parser.add_flag("--fail-fast", fail_fast_, "Stop at the first failure");
    parser.add_flag("-v,--verbose", verbose_, "List every case, and show every failure in full");
    parser.add_flag("--watch", watch_, "Run again whenever a source, a header or a case is saved");
    parser.add_flag("--shrink", shrink_, "Shrink the smallest failing case, and save the result");
  }

  Exit run(Console& console) {
    if (watch_ && shrink_) {
      throw Error(
          "--watch and --shrink cannot be combined: each saved case would start another run");
    }

    reports_.prepare(console);
    require_save_folder(shrinking_.save_folder());
    Context context(console, settings_);
    const std::vector<Target> targets = find_targets(context, targets_, judging_.cases());
    if (!outputs_.empty() && targets.size() > 1) {
      throw Error("--outputs takes one solution at a time");
    }
    if (!watch_) return judge_all(console, context, targets);

    for (const Target& target : targets) {
      if (!target.error.empty()) throw Error(target.error);
    }
    rerun_on_change(context.toolchain, targets, judging_.given, [&] {
      console.start_page();
      judge_all(console, context, targets);
      judging_.given.remembers = false;
      context.toolchain.precompile_headers();
      console.print("watching for changes; Ctrl-C ends it\n");
    });
  }

 private:
  // One broken problem does not keep the others from being judged.
  Exit judge_all(Console& console, Context& context, const std::vector<Target>& targets) {
    report_ = {};
    if (shard_) report_.shard = {*shard_};
    open_.reset();
    Exit status = Exit::ok;
    for (const Target& target : targets) {
      const std::size_t before = report_.runs.size();
      const auto record = [&](const std::string& error) {
        if (report_.runs.size() > before) return;
        report_.runs.push_back({.problem = target.problem_name(),
                                .solution = shown_path(target.solution),
                                .judge_error = error});
      };
      status = std::max(status, console.carry_on_after(
                                    [&] { return judge_one(console, context, target); }, record));
      if (fail_fast_ && status != Exit::ok) break;
    }
    if (report_.runs.empty() && status == Exit::ok) {
      throw Error("no case matches --only {}", join(only_, ", "));
    }
    for (const std::string& pattern : only_) {
      if (!matched_.contains(pattern)) console.note("no case matches --only " + pattern);
    }
    reports_.write(console, report_);
    return status;
  }

  Exit judge_one(Console& console, Context& context, const Target& target) {
    if (!open_ || !target.error.empty() || !target.folder || target.folder != open_folder_) {
      open_.reset();
      open_folder_ = target.folder;
      open_.emplace(open_problem(context, target, judging_.given));
    }
    OpenProblem& open = *open_;
    open.require_cases();
    const Problem& problem = open.problem();
    for (const std::string& pattern : only_) {
      if (!matching_cases(problem.cases, {pattern}).empty()) matched_.insert(pattern);
    }
    std::vector<CaseRef> cases = matching_cases(problem.cases, only_);
    if (cases.empty()) return Exit::ok;
    const std::shared_ptr<const WholeRun> whole =
        shard_ ? label_shard(*report_.shard, open, target.solution, judging_.build(open), cases)
               : nullptr;
    if (shard_) cases = shard_->share_of(cases);
    if (cases.empty()) {
      console.note(problem.name + ": there are more shards than cases, and this one is empty");
    }
    std::set<std::string>& failed = failed_before_[target.solution];
    std::stable_partition(cases.begin(), cases.end(),
                          [&](const CaseRef& test) { return failed.contains(test->name); });

    std::optional<KeptOutputs> outputs;
    if (!outputs_.empty()) outputs.emplace(outputs_, problem);
    if (outputs && problem.is_interactive()) {
      console.note(
          "--outputs keeps what the interactor writes to its output file, and not the dialogue");
    }
    const Solution solution{shown_path(target.solution),
                            open.build(target.program(), judging_.build(open))};
    const std::string rerun = judging_.test_command(console, target.typed);
    RunResult& run =
        report_.runs.emplace_back(judge_and_show(console, open, solution,
                                                 {.cases = cases,
                                                  .fail_fast = fail_fast_,
                                                  .accepts_missing_cases = !only_.empty(),
                                                  .outputs = outputs ? &*outputs : nullptr},
                                                 rerun, verbose_));
    run.whole = whole;
    for (const CaseResult& result : run.cases) {
      failed.erase(result.test->name);
      if (watch_ && is_failure(result.verdict)) failed.insert(result.test->name);
    }
    if (const CaseResult* failure = shrink_ ? smallest_failure(run.cases) : nullptr) {
      const CaseRef& test = failure->test;
      InputTester tester(open, *solution.build.program);
      tester.settings = test->settings;
      console.print("shrinking " + printable(test->name) + '\n');
      shrinking_.finish(console, open, tester, tester.reproduce(context.workers.first(), test),
                        judging_.follow_up(console, target.typed));
    }
    if (outputs) outputs->require_all_kept();
    return exit_for(run.verdict());
  }

  Context::Settings settings_;
  Words only_;
  JudgingOptions judging_;
  RunReports reports_;
  Shrinking shrinking_;
  Words targets_;
  std::string outputs_;
  std::optional<Shard> shard_;
  bool fail_fast_ = false;
  bool verbose_ = false;
  bool watch_ = false;
  bool shrink_ = false;
  std::optional<OpenProblem> open_;  // Solutions that follow each other may share it.
  std::optional<fs::path> open_folder_;
  Report report_;
  std::set<std::string> matched_;  // The patterns of --only that found a case.
  std::map<fs::path, std::set<std::string>> failed_before_;
};

}  // namespace

Subcommand add_test_command(CLI::App& app) {
  return subcommand<TestCommand>(
      app, "test", "Judge solutions on their cases",
      R"(  judge test                                   every solution of the kit
  judge test rigidrubble --only 'sample/*'     one problem, on its samples
  judge test a.py --cases tests -t 1           any file, on any folder of cases
  judge test a.cpp --debug --watch
  judge test a.cpp --checker check.cpp --junit report.xml)");
}

}  // namespace judge
