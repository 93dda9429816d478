#include <fmt/core.h>

#include "authoring/making_cases.hpp"
#include "authoring/prepare.hpp"
#include "base/error.hpp"
#include "base/printable.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "workspace/targets.hpp"

namespace judge {
namespace {

class GenCommand {
 public:
  explicit GenCommand(CLI::App& parser) {
    add_context_options(parser, settings_);
    add_option(parser, "problem", problems_, "",
               "A problem's name or a package's folder (default: the whole kit)");
    parser.add_flag("--update-checksums", update_, "Accept cases that differ from their checksums");
  }

  Exit run(Console& console) {
    Context context(console, settings_);
    for (const Target& target : find_problems(problems_)) {
      const Problem problem = load_and_derive(context, target);
      const GenerationCounts counts =
          generate_cases(context, problem, update_ ? OnDrift::update_checksums : OnDrift::fail);
      const std::size_t answered = answer_saved_cases(context, problem, Answers::stale_and_missing);
      std::string line = fmt::format("{}  {} generated, {} up to date", printable(problem.name),
                                     counts.made, counts.current);
      if (counts.removed > 0) line += fmt::format(", {} removed", counts.removed);
      if (answered > 0) line += fmt::format(", {} answered", answered);
      if (problem.recipe && problem.save.cases.path.empty()) {
        line += ", in " + printable(problem.recipe->stamps.parent_path().string());
      }
      console.print(line + '\n');
      if (!problem.missing_cases.empty()) throw Error(problem.missing_cases);
    }
    return Exit::ok;
  }

 private:
  Context::Settings settings_;
  Words problems_;
  bool update_ = false;
};

}  // namespace

Subcommand add_gen_command(CLI::App& app) {
  return subcommand<GenCommand>(
      app, "gen", "Generate, validate and answer the cases that are stale",
      R"(  judge gen                                    every problem of the kit
  judge gen matrixgame --update-checksums      after changing a generator on purpose)");
}

}  // namespace judge
