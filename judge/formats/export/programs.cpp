#include "formats/export/programs.hpp"

#include <fmt/format.h>
#include <algorithm>

#include "base/error.hpp"
#include "formats/icpc/submissions.hpp"
#include "formats/testlib.hpp"

namespace judge {

std::string_view embedded_output_validator_script();

namespace {

void add_files(Exported& exported, const PackedFiles& files, const std::string& prefix) {
  for (const auto& [name, file] : files) {
    const auto [entry, is_new] = exported.files.try_emplace(exported_name(prefix + name), file);
    if (!is_new && (entry->second.text != file.text || entry->second.source != file.source)) {
      throw Error("cannot export two different files as " + entry->first);
    }
  }
}

void add_program(Exported& exported, const ProgramTools& tools, const ProgramSpec& spec,
                 const std::string& prefix) {
  add_files(
      exported, tools.files(spec),
      fs::is_directory(spec.source) ? prefix + spec.source.filename().string() + '/' : prefix);
}

void add_scripts(Exported& exported, const std::string& folder, const std::string& build,
                 const std::string& run) {
  exported.files[folder + "build"] = {"#!/bin/sh\nset -e\n" + build, {}, true};
  exported.files[folder + "run"] = {run, {}, true};
}

void add_input_validator(Exported& exported, const ProgramTools& tools, const ProgramSpec& spec) {
  if (spec.protocol == Protocol::icpc) {
    return add_program(exported, tools, spec, "input_validators/");
  }
  const std::string folder = exported_name("input_validators/" + spec.source.stem().string() + '/');
  const ShellRecipe recipe = tools.recipe(spec, "validator.bin");
  add_files(exported, tools.files(spec), folder);
  add_scripts(exported, folder, recipe.build,
              "#!/bin/sh\nhere=$(dirname \"$0\")\n" + recipe.run + " \"$@\" && exit 42\nexit 43\n");
}

void add_wrapped_validator(Exported& exported, const ProgramTools& tools,
                           const std::vector<ProgramSpec>& programs, const std::string& folder) {
  const Problem& problem = exported.problem;
  const bool are_percent = problem.is_scored && problem.cases.at(0)->scoring->points_are_percent;
  std::string lines = fmt::format(
      "is_testlib={}\nis_interactive={}\nhas_checker={}\ngives_scores={}\npoints_are_percent={}\n",
      programs[0].protocol == Protocol::testlib, problem.interactive, !problem.checkers.empty(),
      exported.validator_gives_scores, are_percent);
  std::string build;
  for (const ProgramSpec& spec : programs) {
    const std::string role =
        problem.interactive && &spec == programs.data() ? "interactor" : "checker";
    const ShellRecipe recipe = tools.recipe(spec, role + ".bin");
    add_files(exported, tools.files(spec), folder);
    build += recipe.build;
    lines += fmt::format("{}() {{ {} \"$@\"; }}\n", role, recipe.run);
  }
  add_scripts(exported, folder, build,
              replace_all(std::string(embedded_output_validator_script()), "@PROGRAMS@", lines));
}

void add_output_validators(Exported& exported, const ProgramTools& tools) {
  const Problem& problem = exported.problem;
  std::vector<ProgramSpec> programs = problem.checkers;
  if (problem.interactor) programs.insert(programs.begin(), *problem.interactor);
  if (programs.empty()) return;
  const auto gives_scores = [](const ProgramSpec& spec) {
    return program_mentions(spec, {"score.txt", "score_multiplier", "quitp", "_points", "points "});
  };
  const auto takes_scores = [](const CaseRef& test) {
    return test->scoring && test->scoring->given != CaseScoring::Given::never && !test->is_sample;
  };
  const auto needs_score = [](const CaseRef& test) {
    return test->scoring && test->scoring->given == CaseScoring::Given::always;
  };
  const bool writes_every_score =
      problem.is_graded_as_legacy && std::ranges::any_of(problem.cases, needs_score);
  exported.validator_gives_scores =
      writes_every_score || (std::ranges::any_of(programs, gives_scores) &&
                             std::ranges::any_of(problem.cases, takes_scores));
  exported.validator_is_wrapped = programs[0].protocol == Protocol::testlib ||
                                  (exported.validator_gives_scores && !writes_every_score);
  if (problem.checkers.size() > 1 &&
      (exported.validator_is_wrapped || exported.is_for_domjudge())) {
    throw Error("cannot export several output validators to " + exported.target_name());
  }
  for (const ProgramSpec& spec : programs) {
    const std::string name =
        problem.checkers.size() > 1 ? spec.source.stem().string() : "validator";
    const std::string folder =
        exported.is_draft() ? "output_validator/" : "output_validators/" + name + '/';
    if (exported.validator_is_wrapped) {
      return add_wrapped_validator(exported, tools, programs, folder);
    }
    const PackedFiles files = tools.files(spec);
    add_files(exported, files, folder);
    if (!exported.is_for_domjudge()) continue;
    if (std::ranges::any_of(files, [](const auto& file) { return contains(file.first, "/"); })) {
      exported.cannot_express("the folders inside the output validator");
    }
    // Without scripts, DOMjudge compiles just one source.
    if (tools.source_count(spec) < 2) continue;
    const ShellRecipe recipe = tools.recipe(spec, "validator.bin");
    add_scripts(exported, folder, recipe.build,
                "#!/bin/sh\nhere=$(dirname \"$0\")\nexec " + recipe.run + " \"$@\"\n");
  }
}

std::string folder_for(const Problem& problem, const Submission& submission, const RunResult& run) {
  if (run.compile_error) return {};
  const bool is_short = run.graded.max_score && !run.graded.has_full_score() && !problem.minimises;
  if (problem.is_scored && run.graded.verdict == Verdict::AC && !submission.is_accepted() &&
      (is_short || (run.first_failure() != nullptr && !run.graded.has_full_score()))) {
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

void export_problem_programs(Exported& exported, const ProgramTools& tools) {
  const Problem& problem = exported.problem;
  add_output_validators(exported, tools);
  if (problem.grader && !exported.is_for_domjudge()) {
    add_program(exported, tools, *problem.grader, "graders/");
  }
  if (exported.is_for_domjudge()) {
    if (!problem.included.empty()) {
      exported.cannot_express("files that are included with each solution");
    }
    return;
  }
  for (const ProgramSpec& validator : problem.validators) {
    add_input_validator(exported, tools, validator);
  }
  if (problem.validators.empty()) {
    exported.notes.emplace_back("Kattis wants an input validator, and there is none");
  }
  for (const std::string& code : tools.language_codes) {
    const auto included = problem.included.find(problem.included.contains(code) ? code : "default");
    if (included == problem.included.end()) continue;
    for (const fs::path& part : included->second) {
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
    const std::string own = fs::path(submission.name).parent_path();
    const std::string folder = run ? folder_for(exported.problem, submission, *run) : own;
    if (folder.empty()) {
      exported.notes.push_back(submission.name +
                               " is left out, because no folder of the format fits it");
      continue;
    }
    std::string prefix = "submissions/" + folder + '/';
    const auto taken =
        exported.files.lower_bound(exported_name(prefix + submission.source.filename().string()));
    if (taken != exported.files.end() &&
        taken->first.starts_with(exported_name(prefix + submission.source.filename().string()))) {
      prefix += own + '_';
    }
    add_program(exported, tools, submission.program, prefix);
    if (!submission.program.entry.empty()) {
      exported.cannot_express("the entry point of " + submission.name);
    }
    if (submission.expectations.size() > 1) {
      exported.cannot_express("rules on submissions other than their folders");
    }
  }
}

}  // namespace judge
