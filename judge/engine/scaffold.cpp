#include "engine/scaffold.hpp"

#include <fmt/core.h>
#include <yaml-cpp/yaml.h>

#include <array>
#include <random>

#include "core/printable.hpp"
#include "core/text.hpp"
#include "core/units.hpp"
#include "core/url.hpp"
#include "core/yaml_file.hpp"
#include "engine/case_shelf.hpp"
#include "process/machine.hpp"

namespace judge {

std::string_view embedded_solution_template();
std::string_view embedded_generator_template();
std::string_view embedded_reference_template();

namespace {

std::string random_uuid() {
  std::random_device random;
  std::string uuid = "xxxxxxxx-xxxx-4xxx-8xxx-xxxxxxxxxxxx";
  for (char& c : uuid) c = c == 'x' ? "0123456789abcdef"[random() % 16] : c;
  return uuid;
}

// Only the standard's keys, so that other tools can read the package.
std::string problem_yaml(const ImportedProblem& problem) {
  YAML::Node yaml;
  yaml["problem_format_version"] = "2025-09";
  if (problem.interactive) yaml["type"] = "interactive";
  yaml["name"] = printable(problem.title);
  yaml["uuid"] = random_uuid();
  if (!problem.url.empty()) {
    yaml["source"]["name"] =
        printable(problem.group.empty() ? PageAddress(problem.url).host : problem.group);
    yaml["source"]["url"] = printable(problem.url);
  }
  const double seconds = problem.cpu_seconds.value_or(Limits().cpu_seconds);
  yaml["limits"]["time_limit"] = number_text(seconds);
  if (seconds != std::floor(seconds)) yaml["limits"]["time_resolution"] = "0.001";
  yaml["limits"]["memory"] =
      std::lround(std::ceil(problem.memory_mib.value_or(Limits().memory_mib)));
  return YAML::Dump(yaml) + '\n';
}

void write_package(const fs::path& root, const ImportedProblem& problem) {
  create_file(root / "statement/problem.en.md",
              printable(problem.url.empty() ? problem.title : problem.url) + '\n');
  for (const char* group : {"data/sample", "data/secret"}) {
    create_file(root / group / "test_group.yaml", "output_validator_args: [case_sensitive]\n");
  }
  create_file(root / "generators/gen.cpp", embedded_generator_template());
  create_file(
      root / "generators/recipe.txt",
      "# One case a line: its name, the generator in this folder, and the generator's arguments.\n"
      "# small-1 gen 1 5\n# large-1 gen 2 100\n");
  create_file(root / "submissions/accepted/reference.cpp", embedded_reference_template());
}

// The template's extension is the solution's, and so chooses the language.
std::optional<fs::path> users_template(const Kit& kit) {
  for (const fs::path& folder : {kit.root / ".judge", config_folder()}) {
    for (const fs::path& file : list_folder(folder)) {
      if (file.stem() == "template" && file.has_extension()) return file;
    }
  }
  return std::nullopt;
}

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

bool is_import_of(const fs::path& package, const ImportedProblem& problem) {
  try {
    const YamlFile yaml(package / "problem.yaml");
    return yaml.has("uuid") && yaml.text("name") == printable(problem.title) &&
           yaml.text("source.url") == printable(problem.url);
  } catch (const Error&) {
    return false;
  }
}

}  // namespace

OpenedKit open_or_start_kit() {
  if (std::optional<Kit> kit = Kit::find(".")) return {*kit, false};
  const Kit kit{fs::current_path()};
  for (const char* folder : {"solutions", "cases"}) fs::create_directory(kit.root / folder);
  create_file(kit.root / "cases/.gitignore", "/*/data/secret/generated/\n");
  return {kit, true};
}

Scaffolded scaffold_problem(const Kit& kit, const std::string& name,
                            const ImportedProblem& problem) {
  Scaffolded made;
  if (const std::vector<fs::path> solutions = kit.solutions_of(name); !solutions.empty()) {
    made.solution = solutions[0];
  } else {
    const std::optional<fs::path> own = users_template(kit);
    made.solution = kit.root / "solutions" / (name + (own ? own->extension().string() : ".cpp"));
    made.solution_is_new =
        create_file(made.solution, own ? read_file(*own) : embedded_solution_template());
  }
  // A folder of plain cases must not turn into a package, which would hide them.
  const fs::path root = kit.cases_of(name);
  made.package_is_new =
      list_folder(root).empty() && create_file(root / "problem.yaml", problem_yaml(problem));
  if (made.package_is_new) write_package(root, problem);
  for (const auto& [input, answer] : problem.samples) {
    CaseShelf{root / "data/sample"}.add_numbered("", tidied_text(input), tidied_text(answer));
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
