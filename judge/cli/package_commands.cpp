// The commands of a problem's author: gen, verify and export.

#include <fmt/core.h>
#include <algorithm>

#include "authoring/making_cases.hpp"
#include "authoring/prepare.hpp"
#include "authoring/strength/strength.hpp"
#include "authoring/verify_and_export.hpp"
#include "base/error.hpp"
#include "base/printable.hpp"
#include "base/text.hpp"
#include "cli/commands.hpp"
#include "cli/options.hpp"
#include "cli/run_reports.hpp"
#include "cli/shown_run.hpp"
#include "platform/interrupt.hpp"
#include "report/exports.hpp"
#include "report/terminal.hpp"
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
    for (const Target& target : find_problems(console, problems_)) {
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

class VerifyCommand {
 public:
  explicit VerifyCommand(CLI::App& parser)
      : reports_(parser, {RunReports::json, RunReports::junit, RunReports::html}) {
    add_context_options(parser, settings_);
    add_option(parser, "problem", problems_, "",
               "A problem's name, a package's folder or zip, or a contest's folder (default: the "
               "whole kit)");
    add_repeated_option(parser, "--only", scope_.cases, "GLOB",
                        "Only these groups or cases; may be repeated");
    add_repeated_option(parser, "--submissions", scope_.submissions, "GLOB",
                        "Only these submissions; may be repeated");
    CLI::Option* strength = parser.add_flag("--strength", measures_strength_,
                                            "Make small mistakes in an accepted solution, and find "
                                            "inputs for those that the cases miss");
    add_option(parser, "--seconds", seconds_, "S",
               "The time for that, on each problem (default: 60)")
        ->check(number_between(1, 1e6))
        ->needs(strength);
    add_option(parser, "--save", save_, "DIR",
               "Save those inputs there, and cases for the unreached bounds")
        ->needs(strength);
    add_limit_options(parser, overrides_);
    add_statement_option(parser, overrides_.statement);
    add_remember_option(parser, overrides_);
  }

  Exit run(Console& console) {
    reports_.prepare(console);
    Context context(console, settings_);
    std::vector<Verification> all;
    const std::vector<Target> targets = find_problems(console, problems_);
    if (!save_.empty() && targets.size() > 1) {
      throw Error("--save takes the cases of one problem; name that");
    }
    for (const Target& target : targets) {
      console.carry_on_after(
          [&] {
            OpenProblem open = open_problem(context, target, overrides_, Cases::of_a_package);
            require_folder_for_cases(open.problem(), save_);
            StrengthPlan plan{.seconds = seconds_, .save_folder = save_};
            VerifyScope scope = scope_;
            scope.survey = &plan.survey;
            all.push_back(verify_and_show(console, open, scope));
            if (measures_strength_) add_strength(console, open, plan, all.back());
            return Exit::ok;
          },
          [&](const std::string& error) {
            all.push_back({.problem = target.problem_name(), .faults = {error}});
          });
      if (is_interrupted()) break;
    }
    if (all.size() > 1) console.print(contest_summary(all, console.screen()));
    reports_.write(console, RunReports::json, [&] { return verifications_as_json(all); });
    reports_.write(console, RunReports::junit, [&] { return verifications_as_junit(all); });
    reports_.write(console, RunReports::html, [&] { return verifications_as_html(all); });
    throw_if_interrupted();
    return exit_for(std::ranges::max_element(all, {}, &Verification::status)->status());
  }

 private:
  // An error here is no fault of the package, whose result stands.
  void add_strength(Console& console, OpenProblem& open, StrengthPlan plan,
                    Verification& verification) const try {
    plan.cases = scope_.cases_of(open.problem());
    const Strength strength = measure_strength(open, verification, plan);
    console.print(strength_text(verification.strength.emplace(strength), console.screen()));
  } catch (const Error& error) {
    console.fail_later(error.what());
  }

  VerifyScope scope_;
  bool measures_strength_ = false;
  double seconds_ = 60;
  std::string save_;
  Context::Settings settings_;
  RunReports reports_;
  Words problems_;
  Overrides overrides_;
};

class ExportCommand {
 public:
  explicit ExportCommand(CLI::App& parser) {
    add_context_options(parser, settings_);
    add_option(parser, "problem", problem_, "", "A problem's name, or a package's folder or zip")
        ->required();
    add_choice_option(parser, "--to", to_, "domjudge|kattis", "The judge that is to import it")
        ->required();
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

Subcommand add_gen_command(CLI::App& app) {
  return subcommand<GenCommand>(
      app, "gen", "Generate, validate and answer the cases that are stale",
      R"(  judge gen                                    every problem of the kit
  judge gen matrixgame --update-checksums      after changing a generator on purpose)");
}

Subcommand add_verify_command(CLI::App& app) {
  return subcommand<VerifyCommand>(
      app, "verify", "Check that inputs are valid and that submissions get their folder's verdict",
      R"(  judge verify                                 every problem of the kit
  judge verify ~/contest/hello -t 3            an ICPC, Polygon or Library Checker package
  judge verify ~/contest --submissions accepted
  judge verify twosum --strength --save cases/twosum/data/secret/saved)");
}

Subcommand add_export_command(CLI::App& app) {
  return subcommand<ExportCommand>(
      app, "export", "Verify a problem, and write the zip that DOMjudge or Kattis imports",
      R"(  judge export twosum --to domjudge
  judge export polygon-package.zip --to kattis --output twosum.zip)");
}

}  // namespace judge
