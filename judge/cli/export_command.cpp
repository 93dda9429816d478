#include "authoring/export.hpp"
#include "authoring/prepare.hpp"
#include "base/printable.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/shown_run.hpp"

namespace judge {
namespace {

class ExportCommand {
 public:
  explicit ExportCommand(CLI::App& parser) {
    add_context_options(parser, settings_);
    add_option(parser, "problem", problem_, "", "A problem's name, or a package's folder or zip")
        ->required();
    add_option(parser, "--to", to_, "domjudge|kattis", "The judge that is to import it")
        ->required()
        ->check(CLI::IsMember({"domjudge", "kattis"}).description(""));
    add_option(parser, "--output", output_, "FILE", "The zip to write (default: NAME.zip)");
    add_limit_options(parser, overrides_);
    add_remember_option(parser, overrides_);
  }

  Exit run(Console& console) const {
    Context context(console, settings_);
    const Target source{.folder = find_problem_folder(problem_)};
    OpenProblem open = open_problem(context, source, overrides_, Cases::of_a_package);
    const fs::path zip = prepare_export(open.problem(), source.folder.value(), output_);
    const Verification verification = verify_and_show(console, open);
    if (const Exit status = exit_for(verification.status()); status != Exit::ok) {
      console.error("not exported, because it does not verify");
      return status;
    }
    export_problem(open, verification,
                   to_ == "kattis" ? ExportTarget::kattis : ExportTarget::domjudge, zip);
    console.print("wrote " + printable(shown_path(zip)) + '\n');
    return Exit::ok;
  }

 private:
  Context::Settings settings_;
  std::string problem_;
  std::string to_;
  std::string output_;
  Overrides overrides_;
};

}  // namespace

Subcommand add_export_command(CLI::App& app) {
  return subcommand<ExportCommand>(
      app, "export", "Verify a problem, and write the zip that DOMjudge or Kattis imports",
      R"(  judge export twosum --to domjudge
  judge export polygon-package.zip --to kattis --output twosum.zip)");
}

}  // namespace judge
