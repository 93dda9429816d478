#include <array>
#include <map>

#include "base/error.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "platform/interrupt.hpp"
#include "platform/machine.hpp"

namespace judge {
namespace {

Exit dispatch(Console& console, int argc, char** argv) {
  CLI::App app("Rubble Kit: verify, time and submit solutions to contest problems.", "judge");
  app.set_version_flag("--version", "judge " RUBBLE_KIT_VERSION);
  app.require_subcommand(0, 1);
  app.get_formatter()->column_width(32);
  const std::array commands{
      add_test_command(app),   add_run_command(app),    add_gen_command(app),
      add_verify_command(app), add_export_command(app), add_stress_command(app),
      add_shape_command(app),  add_worst_command(app),  add_compare_command(app),
      add_grade_command(app),  add_report_command(app), add_new_command(app),
      add_listen_command(app), add_add_command(app),    add_bundle_command(app),
      add_submit_command(app), add_doctor_command(app), add_complete_command(app)};
  app.footer(
      "Examples:\n  judge test a.cpp --cases tests\n  judge test --help\n\n"
      "Exit status: 0 all is well, 1 the solution failed, 2 the usage, the judge or the cases are\n"
      "at fault, 130 interrupted.");
  const std::string called = argc > 1 ? argv[1] : "";
  const bool is_known = contains(
      commands, called, [](const Subcommand& command) { return command.parser->get_name(); });
  std::map<const CLI::App*, std::function<Exit(Console&)>> declared;
  for (const auto& [parser, declare] : commands) {
    if (!is_known || called == "complete" || called == parser->get_name()) {
      declared[parser] = declare();
    }
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& help_or_version) {
    app.exit(help_or_version);
    return Exit::ok;
  } catch (const CLI::ParseError& error) {
    const auto chosen = app.get_subcommands();
    throw Error("{}\nSee `judge {}--help`.", error.what(),
                chosen.empty() ? "" : chosen[0]->get_name() + ' ');
  }
  for (const auto& [parser, run] : declared) {
    if (parser->parsed()) return run(console);
  }
  console.prompt(app.help());
  return Exit::judge_failed;
}

Exit run(int argc, char** argv) {
  lift_soft_limits();
  Console console(shell_quote(argv[0]));
  try {
    defer_interrupts();
    const Exit status = dispatch(console, argc, argv);
    return console.has_failed() ? Exit::judge_failed : status;
  } catch (const Interrupted&) {
    console.error("interrupted");
    return Exit::interrupted;
  } catch (const std::exception& error) {
    console.error(error.what());
    return is_interrupted() ? Exit::interrupted : Exit::judge_failed;
  }
}

}  // namespace
}  // namespace judge

int main(int argc, char** argv) {
  return static_cast<int>(judge::run(argc, argv));
}
