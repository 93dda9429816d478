// The shells' completion scripts ask the judge itself, so they never fall behind its options.

#include "base/printable.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "formats/kit.hpp"

namespace judge {
namespace {

Words kit_problems() {
  const std::optional<Kit> kit = Kit::find(".");
  return kit ? kit->problem_names() : Words();
}

// A type such as "tokens|lines|exact" lists the option's values. A word in capitals, such as FILE,
// stands for any value, and then the shell completes file names.
Words values_of(const CLI::Option& option) {
  const std::string type = option.get_type_name();
  if (type.starts_with("NAME|")) return kit_problems();
  if (!contains(type, "|") || type != lowercase(type)) return {};
  return split_words(replace_all(type.substr(0, type.find(':')), "|", " "));
}

Words candidates(const CLI::App& app, const Words& typed) {
  Words words;
  const CLI::App* command = &app;
  for (const CLI::App* each : app.get_subcommands({})) {
    if (each->get_group().empty()) continue;
    if (typed.size() == 1) words.push_back(each->get_name());
    if (typed.size() > 1 && each->get_name() == typed[0]) command = each;
  }
  const std::string previous = typed.size() > 2 ? typed[typed.size() - 2] : "";
  const CLI::Option* option =
      previous.starts_with('-') ? command->get_option_no_throw(previous) : nullptr;
  if (option != nullptr && option->get_expected() > 0) return values_of(*option);
  if (typed.back().starts_with('-')) {
    for (const CLI::Option* each : command->get_options()) {
      for (const std::string& name : each->get_lnames()) words.push_back("--" + name);
    }
    return words;
  }
  const bool takes_problem = command->get_option_no_throw("target") != nullptr ||
                             command->get_option_no_throw("problem") != nullptr ||
                             command->get_option_no_throw("source") != nullptr;
  return takes_problem ? kit_problems() : words;
}

class CompleteCommand {
 public:
  explicit CompleteCommand(CLI::App& parser) : app_(*parser.get_parent()) {
    parser.group("")->add_option("words", typed_)->required();
  }

  Exit run(Console& console) const {
    // Each word comes behind a colon, so that none is taken for an option of this command.
    Words typed;
    for (const std::string& word : typed_) {
      typed.push_back(word.substr(word.starts_with(':') ? 1 : 0));
    }
    for (const std::string& word : candidates(app_, typed)) {
      if (word.starts_with(typed.back()) && printable(word) == word) console.print(word + '\n');
    }
    return Exit::ok;
  }

 private:
  const CLI::App& app_;
  Words typed_;
};

}  // namespace

Subcommand add_complete_command(CLI::App& app) {
  return subcommand<CompleteCommand>(app, "complete", "List the completions of the last word",
                                     "  judge complete :test :rigid");
}

}  // namespace judge
