#include "authoring/verify_and_export.hpp"

#include <fmt/format.h>

#include "authoring/prepare.hpp"
#include "authoring/weak_spots.hpp"
#include "base/units.hpp"
#include "platform/files.hpp"

namespace judge {

namespace {

void pack_export(const Exported& exported, const fs::path& zip) {
  PackedFiles files;
  const std::string top =
      exported.is_for_domjudge() ? "" : package_name_for(exported.problem) + '/';
  for (const auto& [name, file] : exported.files) files[top + name] = file;
  WritableFolder::around(zip).replace_with(zip,
                                           [&](const fs::path& draft) { pack_zip(draft, files); });
}

std::string outcome_of(const RunResult& run) {
  return std::string(name_of(run.verdict())) +
         (run.total.score ? ' ' + score_text(*run.total.score) : "");
}

OpenProblem open_as_exported(Context& context, const Exported& exported,
                             const TemporaryFolder& folder) {
  const fs::path zip = folder.path() / (package_name_for(exported.problem) + ".zip");
  pack_export(exported, zip);
  Problem problem = load_and_derive(context, {.folder = zip});
  // The zip has the programs of the problem, and is no more a stranger's than they are.
  Strangers authors = exported.problem.strangers;
  append(authors, exported.problem.options_strangers);
  for (Stranger& author : authors) author.folders = {problem.folder, problem.workspace};
  problem.strangers = authors;
  problem.for_each_program([&](ProgramSpec& program) { program.strangers = authors; });
  return {context, std::move(problem)};
}

// Headers are put inside the sources that include them, but modules cannot be.
Words modules_left_behind(const Toolchain& toolchain, const Problem& problem) {
  std::vector<ProgramSpec> programs = problem.ruling_programs();
  append(programs, problem.validators);
  if (problem.group_scorer) programs.push_back(*problem.group_scorer);
  for (const Submission& submission : problem.submissions) programs.push_back(submission.program);
  Words modules;
  for (const ProgramSpec& program : programs) {
    try {
      const Sources sources = toolchain.sources_of(program);
      if (sources.language == nullptr || sources.language->has_headers()) continue;
      for (const fs::path& file : toolchain.imports_of(program)) {
        modules.push_back(shown_path(file) + " for " + shown_path(program.source));
      }
    } catch (const Unavailable&) {
      // It was named as skipped.
    }
  }
  return modules;
}

void stop_if_refused(const Exported& exported) {
  if (exported.refusals.empty()) return;
  throw Error("not exported, because it would not be the same problem there:\n  {}",
              fmt::join(exported.refusals, "\n  "));
}

// Files were renamed, moved and wrapped on their way, so the zip itself has the last word.
void require_zip_to_verify(Context& context, const Exported& exported) {
  const TemporaryFolder folder;
  OpenProblem open = open_as_exported(context, exported, folder);
  const Verification found = verify_package(
      open, {[](const InputCheck&) {}, [](const SubmissionCheck&) {}}, {.warns = false});
  if (found.status() <= Verification::Status::partial) return;
  std::string reasons = found.all_faults();
  for (const SubmissionCheck& check : found.submissions) {
    if (check.outcome == SubmissionCheck::Outcome::missed) {
      reasons += '\n' + check.name + ": " + check.reason;
    }
  }
  if (const Words modules = modules_left_behind(context.toolchain, exported.problem);
      !modules.empty()) {
    reasons = "It would lack " + join(modules, ", ") +
              "; make each such program a folder that holds its modules";
  }
  throw Error("not exported, because the zip does not verify. {}", shortened(reasons, 1000));
}

// The legacy rules cannot hold every way to score, so this runs the submissions under them. Only
// the kind of a failure may change.
Verification judged_as_exported(Context& context, Exported& exported, Verification verification) {
  const TemporaryFolder folder;
  OpenProblem open = open_as_exported(context, exported, folder);
  for (std::size_t i = 0; i < verification.submissions.size(); ++i) {
    SubmissionCheck& check = verification.submissions[i];
    if (!check.run) continue;
    const Build build =
        build_for(context.toolchain, open.problem(), exported.problem.submissions[i].program);
    RunResult run =
        open.judge({check.name, build},
                   {.cases = open.problem().cases, .purpose = "as exported: " + check.name + "  "});
    if (outcome_of(run) != outcome_of(*check.run)) {
      const bool matters = run.total.score != check.run->total.score ||
                           is_failure(run.verdict()) != is_failure(check.run->verdict());
      (matters ? exported.refusals : exported.notes)
          .insert(fmt::format("{} gets {} in the zip, and {} here", check.name, outcome_of(run),
                              outcome_of(*check.run)));
    }
    check.run = std::move(run);
  }
  return verification;
}

}  // namespace

fs::path prepare_export(const Problem& problem, const fs::path& source, const std::string& output) {
  fs::path zip = full_path(output.empty() ? package_name_for(problem) + ".zip" : output);
  if (zip == source) {
    throw Error("the export would replace its own source; name another file with --output");
  }
  for (const std::string& placeholder : placeholder_statements(problem)) {
    throw Error("not exported, because {}; write the problem there", placeholder);
  }
  // An export is meant to be passed on, so a stranger's links must not pull private files into it.
  for (const Stranger& stranger : problem.strangers) {
    for (const std::string& file : files_of(problem.folder)) require_exportable(file, stranger);
  }
  require_own_zip(zip);
  WritableFolder::around(zip).require_writable(zip);
  return zip;
}

void export_problem(OpenProblem& open, const Verification& verification, ExportTarget target,
                    const fs::path& zip) {
  Context& context = open.context();
  const Problem& problem = open.problem();
  context.observer.status("writing " + shown_path(zip));
  Exported exported{problem, target};
  const ProgramTools tools = program_tools(context.toolchain);
  export_problem_programs(exported, tools);

  const Words validator_flags = export_cases(exported);
  export_description(exported, open.limits(), validator_flags);
  stop_if_refused(exported);
  export_submissions(
      exported, tools,
      problem.is_scored ? judged_as_exported(context, exported, verification) : verification);
  require_zip_to_verify(context, exported);
  stop_if_refused(exported);
  for (const std::string& note : exported.notes) context.observer.note(problem.name + ": " + note);
  pack_export(exported, zip);
}

}  // namespace judge
