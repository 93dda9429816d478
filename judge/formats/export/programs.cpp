#include <fmt/format.h>

#include <algorithm>

#include "formats/export/exported.hpp"
#include "formats/icpc/package_source.hpp"

namespace judge {

std::string_view embedded_output_validator_script();

namespace {

void add_program(Exported& exported, const ProgramTools& tools, const ProgramSpec& spec,
                 std::string prefix) {
  if (fs::is_directory(spec.source)) prefix += spec.source.filename().string() + '/';
  for (const auto& [name, file] : tools.files(spec)) exported.add(prefix + name, file);
}

ShellRecipe add_behind_scripts(Exported& exported, const ProgramTools& tools,
                               const ProgramSpec& spec, const std::string& folder,
                               const std::string& role) {
  for (const auto& [name, file] : tools.files(spec)) {
    if (exported.is_for_domjudge() && contains(name, "/")) {
      exported.cannot_express("the folders inside " + shown_path(spec.source));
    }
    exported.add(folder + name_behind_scripts(name, role), file);
  }
  return tools.recipe(spec, role);
}

void add_scripts(Exported& exported, const std::string& folder, const std::string& build,
                 const std::string& run) {
  exported.add(folder + "build", {"#!/bin/sh\nset -e\n" + build, {}, true});
  exported.add(folder + "run", {run, {}, true});
}

// problemtools calls only the ICPC way, and overlooks a script that comes without `build`.
void add_helper(Exported& exported, const ProgramTools& tools, const ProgramSpec& spec,
                const std::string& prefix) {
  if (spec.protocol == Protocol::icpc && !tools.is_script(spec)) {
    return add_program(exported, tools, spec, prefix);
  }
  const std::string folder = prefix + spec.source.stem().string() + '/';
  const ShellRecipe recipe = add_behind_scripts(exported, tools, spec, folder, "program");
  add_scripts(exported, folder, recipe.build,
              fmt::format("#!/bin/sh\nhere=$(dirname \"$0\")\n{} \"$@\"{}\n", recipe.run,
                          spec.protocol == Protocol::icpc ? "" : " && exit 42\nexit 43"));
}

void add_output_validator(Exported& exported, const ProgramTools& tools) {
  const Problem& problem = exported.problem;
  if (problem.has_tester()) {
    return exported.cannot_express("a tester that starts the solution itself");
  }
  const std::vector<ProgramSpec> programs = problem.ruling_programs();
  if (programs.empty()) return;
  const auto is_testlibs = [](const ProgramSpec& spec) {
    return spec.protocol == Protocol::testlib;
  };
  const bool is_testlib = std::ranges::all_of(programs, is_testlibs);
  if (problem.checkers().size() > 1 || (!is_testlib && programs.size() > 1)) {
    return exported.cannot_express("several output validators");
  }
  if (!is_testlib && programs[0].protocol != Protocol::icpc) {
    return exported.cannot_express("a checker that is neither testlib's nor of the ICPC format");
  }
  exported.validator_gives_scores = std::ranges::any_of(problem.cases, [](const CaseRef& test) {
    return test->scoring && test->scoring->given != CaseScoring::Given::never && !test->is_sample;
  });
  const CaseScoring* scoring = problem.cases.at(0)->scoring.get();
  std::string lines = fmt::format(
      "is_testlib={}\nis_interactive={}\nhas_checker={}\nhas_passes={}\ngives_scores={}\n"
      "scores_rejections={}\npoints_are_percent={}\n",
      is_testlib, problem.is_interactive(), problem.has_checker(), problem.max_passes > 1,
      exported.validator_gives_scores,
      exported.validator_gives_scores && exported.is_for_domjudge(),
      scoring != nullptr && scoring->points_are_percent);
  // In both formats, problemtools takes each entry of the outer folder for a program.
  const std::string folder =
      exported.is_draft() ? "output_validator/validator/" : "output_validators/validator/";
  std::string build;
  for (const ProgramSpec& spec : programs) {
    const std::string role =
        problem.is_interactive() && &spec == &programs.back() ? "interactor" : "checker";
    const ShellRecipe recipe = add_behind_scripts(exported, tools, spec, folder, role);
    build += recipe.build;
    lines += fmt::format("{}() {{ {} \"$@\"; }}\n", role, recipe.run);
  }
  add_scripts(exported, folder, build,
              replace_all(std::string(embedded_output_validator_script()), "@PROGRAMS@", lines));
  exported.wrapper = folder + "run";
}

std::string folder_for(const Problem& problem, const Submission& submission, const RunResult& run) {
  if (run.compile_error) return {};
  const bool is_short = run.total.max_score && !run.total.has_full_score() && !problem.minimises;
  if (problem.is_scored && run.total.verdict == Verdict::AC && !submission.is_accepted() &&
      (is_short || (run.first_failure() != nullptr && !run.total.has_full_score()))) {
    return "partially_accepted";
  }
  for (const char* folder : {"accepted", "wrong_answer", "time_limit_exceeded", "run_time_error"}) {
    Expectation expected = folder_expectation(folder, true).value();
    // Both targets go by the first failure.
    expected.overall = expected.required;
    if (!expected.breach(run)) return folder;
  }
  return {};
}

}  // namespace

std::string name_behind_scripts(const std::string& name, const std::string& role) {
  return is_one_of(name, {"build", "run"}) ? role + '.' + name : exported_name(name);
}

void export_problem_programs(Exported& exported, const ProgramTools& tools) {
  const Problem& problem = exported.problem;
  add_output_validator(exported, tools);
  if (exported.is_for_domjudge()) {
    if (!problem.drivers.empty()) {
      exported.cannot_express("a grader or other files that are included with each solution");
    }
    return;
  }
  if (problem.group_scorer && problem.is_scored) {
    add_helper(exported, tools, *problem.group_scorer, "graders/");
  }
  for (const ProgramSpec& validator : problem.validators) {
    add_helper(exported, tools, validator, "input_validators/");
  }
  if (problem.validators.empty()) {
    add_scripts(exported, "input_validators/accepts_all/", "", "#!/bin/sh\nexit 42\n");
    exported.notes.insert("Kattis wants an input validator, so the zip has one that accepts all");
  }
  for (const std::string& code : tools.language_codes) {
    const auto included = problem.drivers.find(problem.drivers.contains(code) ? code : "default");
    if (included == problem.drivers.end()) continue;
    for (const fs::path& part : included->second.parts) {
      exported.add_copy(
          part, "include/" + code + (fs::is_directory(part) ? "" : '/' + part.filename().string()));
    }
  }
}

void export_submissions(Exported& exported, const ProgramTools& tools,
                        const Verification& verification) {
  const std::vector<Submission>& submissions = exported.problem.submissions;
  for (std::size_t i = 0; i < submissions.size(); ++i) {
    const Submission& submission = submissions[i];
    const std::optional<RunResult>& run = verification.submissions.at(i).run;
    const std::string own =
        submission.is_accepted() ? "accepted" : fs::path(submission.name).parent_path();
    const std::string folder = run ? folder_for(exported.problem, submission, *run) : own;
    if (folder.empty()) {
      exported.notes.insert(submission.name +
                            " is left out, because no folder of the format fits it");
      continue;
    }
    std::string prefix = "submissions/" + folder + '/';
    const std::string name = exported_name(prefix + submission.source.filename().string());
    const auto taken = exported.files.lower_bound(name);
    if (taken != exported.files.end() && taken->first.starts_with(name)) prefix += own + '_';
    add_program(exported, tools, submission.program, prefix);
    if (!submission.program.entry.empty()) {
      exported.notes.insert("the zip does not name the entry point of " + submission.name);
    }
    if (submission.expectations.size() > 1) {
      exported.notes.insert("the zip has no rules on submissions other than their folders");
    }
  }
}

}  // namespace judge
