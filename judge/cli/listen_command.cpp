#include <fmt/core.h>

#include "authoring/scaffold.hpp"
#include "base/printable.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "execution/capture.hpp"
#include "platform/interrupt.hpp"
#include "remote/listener.hpp"

namespace judge {
namespace {

void import_and_show(Console& console, const Kit& kit, const ImportedProblem& problem) {
  const Scaffolded made = import_problem(kit, problem);
  std::string text =
      fmt::format("{}  {}  {}, {} {}\n", console.screen().paint(Colour::bold, made.name),
                  printable(problem.title), counted(problem.samples.size(), "sample"),
                  made.solution_is_new ? "made" : "kept", printable(shown_path(made.solution)));
  if (problem.interactive) {
    text += "    it is interactive: judge it with --interactor, or play that part in `judge run`\n";
  }
  if (!problem.input_file.empty() || !problem.output_file.empty()) {
    text += fmt::format("    it uses named files ({}), and is judged on them\n",
                        printable(trim(problem.input_file + ' ' + problem.output_file)));
  }
  for (const Words* notes : {&problem.notes, &made.notes}) {
    for (const std::string& note : *notes) text += "    " + printable(note) + '\n';
  }
  console.print(text);
}

class ListenCommand {
 public:
  explicit ListenCommand(CLI::App& parser) {
    add_option(parser, "--port", port_, "N", "The port on loopback (default: 10043)")
        ->check(number_between(0, 65535));
  }

  [[noreturn]] Exit run(Console& console) const {
    const OpenedKit opened = open_or_start_kit();
    const Capture module = Capture::of(embedded_import_server());
    const auto listener = listen_for_imports(
        module.path(), port_,
        {[&](const ImportedProblem& problem) { import_and_show(console, opened.kit, problem); },
         [&](const std::string& reason) { console.error("refused a request: " + reason); }});
    console.print(fmt::format("listening on port {} for the {}kit in {}; Ctrl-C ends it\n",
                              listener->port(), opened.is_new ? "new " : "",
                              printable(opened.kit.root.string())));
    while (true) InterruptibleWait().sleep(-1);
  }

 private:
  int port_ = 10043;
};

}  // namespace

Subcommand add_listen_command(CLI::App& app) {
  return subcommand<ListenCommand>(
      app, "listen", "Receive problems from the Competitive Companion browser extension",
      R"(  judge listen                                 then press the extension's + on a problem or contest
  judge listen --port 12345)");
}

}  // namespace judge
