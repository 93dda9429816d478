#include <fmt/format.h>

#include "authoring/prepare.hpp"
#include "base/printable.hpp"
#include "base/units.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/shown_run.hpp"
#include "platform/terminal.hpp"
#include "workspace/open_problem.hpp"

namespace judge {
namespace {

class RunCommand {
 public:
  explicit RunCommand(CLI::App& parser) : judging_(parser) {
    add_sandbox_options(parser, settings_.sandboxing);
    add_target_argument(parser, target_);
    add_option(parser, "input", input_, "", "A file or a case's name (default: standard input)");
    parser.add_flag("--play", plays_, "Type the solution's part, against the interactor on INPUT");
  }

  Exit run(Console& console) const {
    console.yield_standard_output();
    Context context(console, settings_);
    const Target target = find_target(context, target_, judging_.cases());
    OpenProblem open = open_problem(context, target, judging_.given, Cases::as_they_are);
    const TestCase test = case_to_run(open.problem(), input_);
    if (plays_) return show(console, run_interactor(open, test));

    const Build build = open.build(target.program(), judging_.build(open));
    if (!show_build(console, build)) return Exit::solution_failed;
    open.limits();  // Inferring them may take a while, and must not come after the prompt.
    if (test.input.empty() && is_terminal(stdin)) {
      console.print(console.screen().paint(Colour::faint, open.problem().is_interactive()
                                                              ? "type the interactor's lines"
                                                              : "type the input; Ctrl-D ends it") +
                    '\n');
    }
    return show(console, run_once(open, *build.program, test));
  }

 private:
  static Exit show(Console& console, const SingleRun& run) {
    console.print_raw(run.output);
    console.print(fmt::format("{}  {}  {}{}\n", console.screen().badge(run.ruling.verdict),
                              duration_text(run.usage.cpu_ms), memory_text(run.usage.memory_kib),
                              preceded("  ", printable_lines(run.ruling.message))));
    if (!run.source_line.empty()) console.print("    " + printable(run.source_line) + '\n');
    return exit_for(run.ruling.verdict);
  }

  JudgingOptions judging_;
  std::string target_;
  std::string input_;
  bool plays_ = false;
  Context::Settings settings_;
};

}  // namespace

Subcommand add_run_command(CLI::App& app) {
  return subcommand<RunCommand>(
      app, "run", "Build a solution and run it once, saving nothing",
      R"(  judge run b                                  on what you type, or as its interactor
  judge run a.cpp big.txt --debug
  judge run b sample/2)");
}

}  // namespace judge
