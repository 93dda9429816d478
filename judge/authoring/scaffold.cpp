#include "authoring/scaffold.hpp"

#include <cmath>

#include "base/printable.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "formats/icpc/new_package.hpp"
#include "formats/kit.hpp"
#include "formats/load.hpp"
#include "formats/plain/plain_cases.hpp"
#include "platform/files.hpp"
#include "platform/writable_folder.hpp"
#include "workspace/new_cases/case_store.hpp"
#include "workspace/remembered.hpp"
#include "workspace/targets.hpp"

namespace judge {

namespace {

template <class IsTaken>
std::string first_free(const std::string& stem, const IsTaken& is_taken) {
  std::string name = stem;
  for (int number = 2; is_taken(name); ++number) name = stem + std::to_string(number);
  return name;
}

// An import changes no file, so the user must hear where the page now says something else.
Words changes_since(const fs::path& folder, const ImportedProblem& page) {
  const Problem kept = load_problem(folder, temporary_root());
  Words notes;
  if (page.cpu_seconds &&
      std::abs(*page.cpu_seconds - kept.limits.cpu_seconds.value_or(0)) > 1e-6) {
    notes.push_back("the page's time limit is " + number_text(*page.cpu_seconds) +
                    " s; the one here is left as it is");
  }
  if (page.memory_mib && std::ceil(*page.memory_mib) != kept.limits.memory_mib) {
    notes.push_back("the page's memory limit is " + number_text(*page.memory_mib) +
                    " MiB; the one here is left as it is");
  }
  for (const CaseRef& test : kept.cases) {
    const auto contradicts = [&](const ImportedProblem::Sample& sample) {
      return tidied_text(sample.input) == read_start(test->input, mib) &&
             tidied_text(sample.answer) != read_start(test->answer, mib);
    };
    if (test->is_sample && std::ranges::any_of(page.samples, contradicts)) {
      notes.push_back("the page has another answer for " + test->name + "; both are kept");
    }
  }
  return notes;
}

std::string name_for_import(const Kit& kit, const ImportedProblem& problem,
                            const std::vector<ImportRecord>& records) {
  for (const std::string& name : kit.problem_names()) {
    if (is_import_of(kit.cases_of(name), problem)) return name;
  }
  // A former name must go on finding its own problem.
  return first_free(short_name(problem), [&](const std::string& name) {
    return fs::exists(fs::symlink_status(kit.cases_of(name))) ||
           std::ranges::count(records, name, &ImportRecord::former_name) > 0;
  });
}

}  // namespace

void require_problem_name(const std::string& name) {
  const auto is_allowed = [](char c) { return is_word_character(c) || c == '-'; };
  if (name.empty() || name.size() > 100 || name[0] == '-' ||
      !std::ranges::all_of(name, is_allowed)) {
    throw Error("'" + name + "' is no name for a problem; use up to 100 letters, digits, _ and -");
  }
}

OpenedKit open_or_start_kit() {
  if (std::optional<Kit> kit = Kit::find(".")) return {*kit, false};
  const Kit kit{fs::current_path()};
  WritableFolder(kit.solutions_folder()).make_folder(".");
  WritableFolder(kit.cases_of("")).create(".gitignore", Kit::ignored_by_git);
  return {kit, true};
}

Scaffolded scaffold_problem(const Kit& kit, const std::string& name,
                            const ImportedProblem& problem) {
  Scaffolded made{name};
  if (const std::vector<fs::path> solutions = kit.solutions_of(name); !solutions.empty()) {
    made.solution = solutions[0];
  } else {
    const std::optional<fs::path> own = users_template(kit);
    made.solution = kit.solutions_folder() / (name + (own ? own->extension().string() : ".cpp"));
    made.solution_is_new =
        WritableFolder(kit.solutions_folder())
            .create(made.solution, own ? read_file(*own) : embedded_solution_template());
  }
  // A folder of plain cases must not turn into a package, which would hide them.
  const fs::path root = kit.cases_of(name);
  made.package_is_new = list_folder(root).empty();
  if (made.package_is_new) {
    for (const auto& [file, text] : new_package_files(problem)) {
      WritableFolder(root).create(file, text);
    }
  }
  for (const auto& [input, answer] : problem.samples) {
    save_numbered_case(sample_folder(root), "", tidied_text(input), tidied_text(answer));
  }
  return made;
}

Scaffolded import_problem(const Kit& kit, const ImportedProblem& problem) {
  std::vector<ImportRecord> records = read_imports(kit);
  ImportRecord record{name_for_import(kit, problem, records), printable(problem.group),
                      contest_label(problem)};
  if (const auto earlier = std::ranges::find(records, record.name, &ImportRecord::name);
      earlier != records.end()) {
    record.former_name = earlier->former_name;
    records.erase(earlier);
  } else if (!kit.has_problem(record.name)) {
    record.former_name = first_free(former_name(problem), [&](const std::string& name) {
      return std::ranges::count(records, name, &ImportRecord::former_name) > 0 ||
             kit.has_problem(name);
    });
  }
  const Words notes =
      kit.has_problem(record.name) ? changes_since(kit.cases_of(record.name), problem) : Words();
  Scaffolded made = scaffold_problem(kit, record.name, problem);
  made.notes = notes;
  if (!problem.input_file.empty() || !problem.output_file.empty()) {
    const fs::path folder = kit.cases_of(record.name);
    WritableFolder(folder).create(
        options_file_name,
        options_yaml({.input_file = problem.input_file, .output_file = problem.output_file},
                     folder));
  }
  records.push_back(record);
  WritableFolder(kit.root).replace(imports_file(kit), imports_yaml(records));
  return made;
}

}  // namespace judge
