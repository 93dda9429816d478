#include <fmt/core.h>

#include "authoring/making_cases.hpp"
#include "authoring/prepare.hpp"
#include "base/printable.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "platform/terminal.hpp"

namespace judge {
namespace {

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
      throw Error(fmt::format("{}\n{}", error.what(), keep_aside(context, ".", "pasted", input)));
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

Subcommand add_add_command(CLI::App& app) {
  return subcommand<AddCommand>(
      app, "add", "Save an input and its answer as a case",
      R"(  judge add twosum --sample                    paste the input, then the answer
  judge add twosum big.in big.out --name big
  ./gen 7 100 | judge add twosum               the reference gives the answer)");
}

}  // namespace judge
