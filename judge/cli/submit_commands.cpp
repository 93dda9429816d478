// The commands that get a solution to an online judge: bundle and submit.

#include <fmt/core.h>

#include "authoring/prepare.hpp"
#include "base/printable.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/shown_run.hpp"
#include "judging/drivers.hpp"
#include "platform/spawn.hpp"
#include "platform/terminal.hpp"
#include "remote/accounts.hpp"
#include "report/terminal.hpp"
#include "toolchain/standalone.hpp"
#include "workspace/overrides.hpp"
#include "workspace/targets.hpp"

namespace judge {
namespace {

void add_strip_option(CLI::App& parser, bool& strips) {
  parser.add_flag("--strip", strips,
                  "Drop comments, indentation and branches such as #ifdef LOCAL");
}

class BundleCommand {
 public:
  explicit BundleCommand(CLI::App& parser) {
    add_sandbox_options(parser, settings_.sandboxing);
    add_flags_options(parser, given_);
    add_call_options(parser, given_);
    add_strip_option(parser, strips_);
    add_option(parser, "source", source_, "", "A source file, or a problem's name")->required();
  }

  Exit run(Console& console) const {
    console.yield_standard_output();
    Context context(console, settings_);
    const Target target = fs::is_regular_file(source_) ? Target{source_, full_path(source_)}
                                                       : find_target(context, source_, "");
    // A source can be bundled whatever the state of its cases.
    Problem problem;
    try {
      problem = target.load(context.toolchain.cache());
    } catch (const Error& error) {
      console.note(error.what());
    }
    const Overrides options = with_remembered(given_, problem, &console);
    options.name_what_is_called(problem);
    const Standalone standalone = make_standalone(
        context.toolchain, target.solution,
        driver_to_compile_with(context.toolchain, problem, target.program()),
        {.flags = options.solution_flags(), .strangers = options.flag_strangers()}, strips_);
    if (!standalone.build.program) {
      console.print(run_summary({.compile_error = standalone.build.errors}, console.screen()));
      return Exit::solution_failed;
    }
    if (const auto warning = size_warning(standalone.text.size(), problem.url)) {
      console.note(*warning);
    }
    console.print_raw(standalone.text);
    return Exit::ok;
  }

 private:
  Overrides given_;
  std::string source_;
  bool strips_ = false;
  Context::Settings settings_;
};

class SubmitCommand {
 public:
  explicit SubmitCommand(CLI::App& parser) : judging_(parser) {
    add_context_options(parser, settings_);
    add_option(parser, "target", target_, "", "A problem's name or a source file")->required();
    add_choice_option(parser, "--to", to_, "kattis|domjudge",
                      "The judge (default: from the problem's URL)");
    add_option(parser, "--problem", problem_id_, "ID",
               "Its id or label there (default: from its URL or name)");
    add_option(parser, "--contest", contest_, "ID", "The contest there, if that is not clear");
    add_option(parser, "--assignment", assignment_, "ID",
               "The Kattis assignment (default: from the problem's URL)")
        ->excludes("--contest");
    add_option(parser, "--language", language_, "NAME",
               "The language's id or name there (default: from the file)");
    add_option(parser, "--wait", wait_seconds_, "SECONDS",
               "How long to wait for the verdict (default: 300)")
        ->check(number_between(0, 1e6));
    add_strip_option(parser, strips_);
    parser.add_flag("-y,--yes", yes_, "Do not ask");
    parser.add_flag("--force", force_, "Send it even if it does not pass the local cases");
  }

  Exit run(Console& console) const {
    Context context(console, settings_);
    const Target target = find_target(context, target_, judging_.cases());
    OpenProblem open = open_problem(context, target, judging_.given);
    const Problem& problem = open.problem();
    const Destination destination = choose_destination(problem, to_);
    const Standalone outgoing =
        make_standalone(context.toolchain, target.solution,
                        driver_to_compile_with(context.toolchain, problem, target.program()),
                        judging_.build(open), strips_);
    const std::string label =
        shown_path(target.solution) + (outgoing.tested == target.solution ? "" : " (bundled)");
    const auto judge_locally = [&](const Build& build, const RunPlan& plan) {
      return judge_and_show(console, open, {label, build}, plan,
                            judging_.test_command(console, target.typed));
    };
    const Exit local = console.carry_on_after(
        [&] { return exit_for(judge_outgoing(open, outgoing, judge_locally)); });
    if (local != Exit::ok && !force_) {
      console.error(
          "not submitted, because it has not passed the local cases; --force sends it anyway");
      return local;
    }
    if (const auto warning = size_warning(outgoing.text.size(), problem.url);
        warning && !problem.url.empty()) {
      console.note(*warning);
    }
    if (destination.kind == Destination::Kind::browser) {
      return hand_over(console, outgoing, destination.url);
    }

    const Language& language = *outgoing.language;
    const auto judge = connect_account(
        destination,
        {outgoing.file.filename(), outgoing.text, language.name, language.kattis_name,
         language.names_of_rivals, language.extensions, outgoing.entry_point, problem_id_, contest_,
         problem.is_package ? problem.name : target.solution.stem().string(), problem.title,
         assignment_, language_},
        is_interrupted);
    console.print(printable_lines(
        fmt::format("\nTo submit: {} ({}), in {}\n", outgoing.file.filename().string(),
                    counted(outgoing.text.size(), "byte"), judge->plan())));
    if (!yes_) console.prompt("Submit? [y/N] ");
    if (!yes_ && !is_yes(read_input_line())) throw Error("not submitted; answer y, or give --yes");
    const std::string page = judge->submit();
    console.print("submitted: " + printable(page) + '\n');
    const SubmissionStatus progress = await_verdict(*judge, page, wait_seconds_, console,
                                                    [](int ms) { InterruptibleWait().sleep(ms); });
    if (!progress.detail.empty()) console.print(printable_lines(progress.detail) + '\n');
    console.print(fmt::format("{}  {}\n", console.screen().badge(*progress.verdict),
                              printable(progress.text)));
    return exit_for(*progress.verdict);
  }

 private:
  // Exits with 2, because 0 would mean accepted and no verdict is known.
  static Exit hand_over(Console& console, const Standalone& outgoing, const std::string& page) {
    const bool copied = copy_to_clipboard(outgoing.file);
    console.print(printable_lines(
        fmt::format("\nThis judge takes submissions only in a browser.\n  file: {}{}\n  page: {}\n",
                    outgoing.file.string(), copied ? " (copied to the clipboard)" : "", page)));
    return Exit::judge_failed;
  }

  Context::Settings settings_;
  JudgingOptions judging_;
  std::string target_;
  std::string to_;
  std::string problem_id_;
  std::string contest_;
  std::string assignment_;
  std::string language_;
  double wait_seconds_ = 300;
  bool strips_ = false;
  bool yes_ = false;
  bool force_ = false;
};

}  // namespace

Subcommand add_bundle_command(CLI::App& app) {
  return subcommand<BundleCommand>(
      app, "bundle", "Print a solution as one file, with its own headers or modules in place",
      R"(  judge bundle a.cpp > submit.cpp
  judge bundle a.cpp -I ~/ac-library)");
}

Subcommand add_submit_command(CLI::App& app) {
  return subcommand<SubmitCommand>(
      app, "submit", "Bundle, judge locally, send to Kattis or DOMjudge, and follow the verdict",
      R"(  judge submit hello                           to the judge that it was imported from
  judge submit a.cpp --to domjudge --problem A --yes)");
}

}  // namespace judge
