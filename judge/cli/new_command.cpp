#include <fmt/core.h>

#include "authoring/scaffold.hpp"
#include "base/error.hpp"
#include "base/printable.hpp"
#include "cli/commands.hpp"

namespace judge {
namespace {

class NewCommand {
 public:
  explicit NewCommand(CLI::App& parser) {
    add_option(parser, "name", name_, "", "Letters, digits, _ and -")->required();
    add_option(parser, "--url", url_, "URL",
               "The problem's page, from which `judge submit` knows where to send it");
  }

  Exit run(Console& console) const {
    require_problem_name(name_);
    const auto [kit, kit_is_new] = open_or_start_kit();
    const Scaffolded made = scaffold_problem(kit, name_, {.title = name_, .url = url_});
    if (!made.solution_is_new && !made.package_is_new) {
      throw Error("the kit already has " + name_ + ", and it is left as it is");
    }
    if (kit_is_new) console.print("started a kit in " + printable(kit.root.string()) + '\n');
    console.print(printable_lines(fmt::format(
        "{} {}\n{} {}/\n    next: {} add {} --sample\n", made.solution_is_new ? "made" : "kept",
        shown_path(made.solution), made.package_is_new ? "made" : "kept",
        shown_path(kit.cases_of(name_)), console.program_name(), name_)));
    return Exit::ok;
  }

 private:
  std::string name_;
  std::string url_;
};

}  // namespace

Subcommand add_new_command(CLI::App& app) {
  return subcommand<NewCommand>(app, "new", "Start a problem, and a kit if there is none",
                                R"(  judge new twosum
  judge new hello --url https://open.kattis.com/problems/hello

Your own template goes in ~/.config/rubble-kit/template.cpp, or .judge/template.cpp in the kit.)");
}

}  // namespace judge
