// The commands that put problems and cases into a kit: new, listen and add.

#include <fmt/core.h>

#include "authoring/making_cases.hpp"
#include "authoring/prepare.hpp"
#include "authoring/scaffold.hpp"
#include "authoring/statement_import.hpp"
#include "base/error.hpp"
#include "base/printable.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "execution/capture.hpp"
#include "platform/interrupt.hpp"
#include "platform/terminal.hpp"
#include "remote/listener.hpp"

namespace judge {
namespace {

class NewCommand {
 public:
  explicit NewCommand(CLI::App& parser) {
    add_option(parser, "name", name_, "", "Letters, digits, _ and -")->required();
    add_option(parser, "--url", url_, "URL",
               "The problem's page, from which `judge submit` knows where to send it");
    add_statement_option(parser, statement_, &url_);
  }

  Exit run(Console& console) const {
    require_problem_name(name_);
    // A statement that cannot be read must not leave a new kit behind.
    if (!statement_.empty()) require_statement(statement_);
    const auto [kit, kit_is_new] = open_or_start_kit();
    const Scaffolded made = statement_.empty()
                                ? scaffold_problem(kit, name_, {.title = name_, .url = url_})
                                : import_statement(kit, name_, statement_, url_);
    if (!made.solution_is_new && !made.package_is_new && statement_.empty()) {
      throw Error("the kit already has {}, and it is left as it is", name_);
    }
    if (kit_is_new) console.print("started a kit in " + printable(kit.root.string()) + '\n');
    console.print(printable_lines(fmt::format(
        "{} {}\n{} {}/{}\n{}    next: {} {}\n", made.solution_is_new ? "made" : "kept",
        shown_path(made.solution), made.package_is_new ? "made" : "kept",
        shown_path(kit.cases_of(name_)),
        statement_.empty() ? "" : ", with " + counted(made.samples, "sample"),
        join(mapped(made.notes, [](const std::string& note) { return "    " + note + '\n'; }), ""),
        console.program_name(),
        made.samples > 0 ? "test " + name_ : "add " + name_ + " --sample")));
    return Exit::ok;
  }

 private:
  std::string name_;
  std::string url_;
  std::string statement_;
};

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

class AddCommand {
 public:
  explicit AddCommand(CLI::App& parser) {
    add_sandbox_options(parser, settings_.sandboxing);
    add_option(parser, "problem", problem_, "",
               "A problem's name, a folder of cases, or a solution that has its cases nearby")
        ->required();
    add_option(parser, "input,--input", input_file_, "FILE",
               "A file; without it, the input is pasted or piped in");
    add_option(parser, "answer,--answer", answer_file_, "FILE",
               "A file; without it, the answer is pasted, or the reference's");
    add_option(parser, "--name", name_, "NAME",
               "The case's name, or GROUP/NAME (default: the next free number)");
    parser.add_flag("--sample", case_.is_sample, "Save it among the samples");
    parser.add_flag("--force", case_.skip_validation, "Save it even if a validator rejects it");
  }

  Exit run(Console& console) {
    case_.set_name(name_);
    Context context(console, settings_);
    const Problem problem =
        open_problem(context, find_cases_of(context, problem_), {}, Cases::as_they_are).problem();

    const std::string& input = case_.input =
        take(console, input_file_, "Paste the input, then press Ctrl-D on an empty line.\n");
    if (input.empty() && input_file_.empty()) {
      throw Error("the input is empty; paste it, pipe it in, or name a file");
    }
    std::optional<std::string>& answer = case_.answer;
    if (!answer_file_.empty() || (input_file_.empty() && is_terminal(stdin))) {
      answer = take(console, answer_file_,
                    "Paste the answer, or nothing for the reference's, then press Ctrl-D.\n");
      if (answer->empty() && answer_file_.empty()) answer.reset();
    }
    try {
      const SavedCase saved = add_case(context, problem, case_);
      console.print(printable(saved_text(saved)) + (answer ? "\n" : ", without an answer\n"));
    } catch (const Error& error) {
      if (!input_file_.empty()) throw;
      throw Error("{}\n{}", error.what(), keep_aside(context, ".", "pasted", input));
    }
    return Exit::ok;
  }

 private:
  static std::string take(Console& console, const std::string& file, const char* prompt) {
    const bool is_file = !file.empty() && file != "-";
    if (!is_file && is_terminal(stdin)) console.prompt(prompt);
    const std::string text = is_file ? read_file(file, helper_limits.output_bytes)
                                     : read_all_input(helper_limits.output_bytes);
    refuse_utf16(text, is_file ? file : "standard input");
    return tidied_text(text);
  }

  std::string problem_;
  std::string input_file_;
  std::string answer_file_;
  std::string name_;
  NewCase case_;
  Context::Settings settings_;
};

}  // namespace

Subcommand add_new_command(CLI::App& app) {
  return subcommand<NewCommand>(app, "new", "Start a problem, and a kit if there is none",
                                R"(  judge new twosum
  judge new twosum --statement page.html       with its samples and limits
  judge new hello --url https://open.kattis.com/problems/hello

Your own template goes in ~/.config/rubble-kit/template.cpp, or .judge/template.cpp in the kit.)");
}

Subcommand add_listen_command(CLI::App& app) {
  return subcommand<ListenCommand>(
      app, "listen", "Receive problems from the Competitive Companion browser extension",
      R"(  judge listen                                 then press the extension's + on a problem or contest
  judge listen --port 12345)");
}

Subcommand add_add_command(CLI::App& app) {
  return subcommand<AddCommand>(
      app, "add", "Save an input and its answer as a case",
      R"(  judge add twosum --sample                    paste the input, then the answer
  judge add twosum big.in big.out --name big
  ./gen 7 100 | judge add twosum               the reference gives the answer)");
}

}  // namespace judge
