#include "authoring/scaffold.hpp"

#include "base/text.hpp"
#include "base/url.hpp"
#include "formats/icpc/new_package.hpp"
#include "judging/new_cases/case_store.hpp"
#include "judging/targets/solution_template.hpp"
#include "platform/files.hpp"

namespace judge {

std::string_view embedded_solution_template();

namespace {

std::string letters_and_digits(std::string_view text) {
  std::string name = lowercase(text);
  std::erase_if(name, [](char c) { return !is_letter(c) && !is_digit(c); });
  return name.substr(0, 40);
}

// Kattis has ids of the right form. A title in another script leaves little, and its address helps.
std::string stem_for(const ImportedProblem& problem) {
  const PageAddress page(problem.url);
  if (const auto id = page.after("problems");
      id && page.is_on("kattis.com") && !letters_and_digits(*id).empty()) {
    return letters_and_digits(*id);
  }
  std::string stem = letters_and_digits(problem.title);
  if (stem.empty() && !page.path.empty()) stem = letters_and_digits(page.path.back());
  return stem.empty() ? "problem" : stem;
}

}  // namespace

OpenedKit open_or_start_kit() {
  if (std::optional<Kit> kit = Kit::find(".")) return {*kit, false};
  const Kit kit{fs::current_path()};
  fs::create_directory(kit.solutions_folder());
  create_file(kit.cases_of(".gitignore"), Kit::ignored_by_git);
  return {kit, true};
}

Scaffolded scaffold_problem(const Kit& kit, const std::string& name,
                            const ImportedProblem& problem) {
  Scaffolded made;
  if (const std::vector<fs::path> solutions = kit.solutions_of(name); !solutions.empty()) {
    made.solution = solutions[0];
  } else {
    const std::optional<fs::path> own = users_template(kit);
    made.solution = kit.solutions_folder() / (name + (own ? own->extension().string() : ".cpp"));
    made.solution_is_new =
        create_file(made.solution, own ? read_file(*own) : embedded_solution_template());
  }
  // A folder of plain cases must not turn into a package, which would hide them.
  const fs::path root = kit.cases_of(name);
  made.package_is_new = list_folder(root).empty();
  if (made.package_is_new) {
    for (const auto& [file, text] : new_package_files(problem)) create_file(root / file, text);
  }
  for (const auto& [input, answer] : problem.samples) {
    save_numbered_case(sample_folder(root), "", tidied_text(input), tidied_text(answer));
  }
  return made;
}

std::string name_for_import(const Kit& kit, const ImportedProblem& problem) {
  for (const std::string& name : kit.problem_names()) {
    if (is_import_of(kit.cases_of(name), problem)) return name;
  }
  const std::string stem = stem_for(problem);
  std::string name = stem;
  for (int number = 2; fs::exists(fs::symlink_status(kit.cases_of(name))); ++number) {
    name = stem + std::to_string(number);
  }
  return name;
}

}  // namespace judge
