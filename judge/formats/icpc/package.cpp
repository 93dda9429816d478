#include "formats/load.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/yaml_file.hpp"
#include "formats/icpc/package_source.hpp"
#include "formats/programs.hpp"
#include "formats/recipe.hpp"

namespace judge {
namespace {

// Where DOMjudge and BAPCtools keep the limit that the legacy format has no key for.
std::optional<double> time_limit_beside(const fs::path& root) {
  for (const char* name : {".timelimit", "domjudge-problem.ini"}) {
    if (!fs::exists(root / name)) continue;
    const std::string text = read_text(root / name);
    for (std::string_view line : split_lines(trim(text))) {
      if (name[0] != '.' && !trim(line).starts_with("timelimit")) continue;
      const std::string value = join(split_words(line.substr(line.find('=') + 1)), " ");
      const std::optional<double> seconds = parse_number<double>(value);
      if (seconds && *seconds > 0 && *seconds <= 1e6) return seconds;
      throw Error("{}: '{}' is no time limit in seconds", shown_path(root / name), value);
    }
  }
  return std::nullopt;
}

StatedLimits read_limits(Problem& problem, const YamlFile& yaml, bool legacy) {
  const auto limit = [&](const std::string& key) { return yaml.positive_number("limits." + key); };
  if (yaml.has("limits") && !yaml.find("limits").IsMap()) {
    yaml.reject(yaml.find("limits"), "limits must have keys, such as time_limit");
  }
  const std::optional<double> time_limit = limit("time_limit");
  const std::optional<double> beside = time_limit_beside(problem.folder);
  if (time_limit && beside && time_limit != beside) {
    problem.remark(
        fmt::format("problem.yaml's time limit is used, and not the {} s beside it", *beside));
  }
  // The defaults are those that the format calls usual.
  return {.cpu_seconds = time_limit ? time_limit : beside,
          .memory_mib = limit("memory").value_or(2048),
          .output_mib = limit("output"),
          .checker_seconds = limit("validation_time").value_or(60),
          .checker_mib = limit("validation_memory"),
          .accepted_margin = legacy ? limit("time_multiplier").value_or(5)
                                    : limit("time_multipliers.ac_to_time_limit").value_or(2),
          .too_slow_margin = legacy ? limit("time_safety_margin").value_or(2)
                                    : limit("time_multipliers.time_limit_to_tle").value_or(1.5),
          .too_slow_margin_binds = !legacy,
          .code_kib = limit("code"),
          .resolution = limit("time_resolution").value_or(1),
          .may_create_files =
              !yaml.has("allow_file_writing") || yaml.boolean(yaml.find("allow_file_writing"))};
}

std::vector<ProgramSpec> programs_of(PackageSource& package, const char* folder) {
  std::vector<ProgramSpec> programs;
  for (const ProgramSpec& found : programs_in(package.problem.folder / folder)) {
    if (!package.ignores(found.source)) programs.push_back(package.program(found.source));
  }
  return programs;
}

// A testlib interactor and its checker are two programs, which the format has one folder for.
std::vector<ProgramSpec> programs_of_output_validator(PackageSource& package) {
  const fs::path folder = package.problem.folder / "output_validator";
  std::vector<ProgramSpec> inside = programs_of(package, "output_validator");
  const auto is_testlibs = [](const ProgramSpec& program) {
    return program.protocol == Protocol::testlib;
  };
  const bool is_nested =
      list_folder(folder).size() == 1 && fs::is_directory(list_folder(folder)[0]);
  if (is_nested || (inside.size() == 2 && std::ranges::all_of(inside, is_testlibs))) return inside;
  return {package.program(folder)};
}

void find_output_validators(PackageSource& package) {
  Problem& problem = package.problem;
  std::vector<ProgramSpec> validators = programs_of(package, "output_validators");
  if (!list_folder(problem.folder / "output_validator").empty()) {
    if (!validators.empty()) {
      problem.note_unused("output_validators/ is not used beside output_validator/");
    }
    validators = programs_of_output_validator(package);
  } else if (package.is_legacy && !validators.empty() && !package.has_kind("custom") &&
             !problem.is_interactive()) {
    problem.note_unused("output_validators/ is not used without 'validation: custom'");
    return;
  }
  if (validators.empty() && (package.has_kind("custom") || problem.max_passes > 1)) {
    throw Error("{}{}, but has nothing in output_validators/", problem.name,
                package.has_kind("custom") ? " has 'validation: custom'" : " is multi-pass");
  }
  auto* interactive = std::get_if<Interactive>(&problem.judgement);
  std::vector<ProgramSpec> checkers;
  for (const ProgramSpec& validator : validators) {
    const bool is_testlib_checker = validators.size() > 1 &&
                                    validator.protocol == Protocol::testlib &&
                                    !program_mentions(validator, {"registerInteraction"});
    if (interactive == nullptr || is_testlib_checker) {
      checkers.push_back(validator);
    } else if (std::exchange(interactive->interactor, validator)) {
      throw Error("{} is interactive, and so must have just one output validator", problem.name);
    }
  }
  problem.set_checkers(checkers);
  if (problem.max_passes > 1 && validators.size() > 1) {
    throw Error("{} is multi-pass, and so must have just one output validator", problem.name);
  }
}

void read_type(PackageSource& package) {
  Problem& problem = package.problem;
  const YamlFile& yaml = package.yaml;
  if (package.has_kind("submit-answer")) {
    throw Error("{} is a submit-answer problem, which is not supported", problem.name);
  }
  for (const std::string& kind : package.kinds) {
    if (!is_one_of(kind, {"pass-fail", "scoring", "score", "interactive", "multi-pass", "multipass",
                          "custom", "default"})) {
      problem.note_unused("the unknown type or validation '" + kind + "' is ignored");
    }
  }
  if (package.has_kind("interactive")) problem.judgement = Interactive{};
  problem.is_scored = package.has_kind("scoring") || package.has_kind("score");
  for (const char* key : {"grading.objective", "scoring.objective"}) {
    if (yaml.text(key) == "min") {
      problem.minimises = true;
    } else if (yaml.has(key) && yaml.text(key) != "max") {
      yaml.reject(yaml.find(key), "objective must be min or max");
    }
  }
  if (package.has_kind("multi-pass") || package.has_kind("multipass")) {
    problem.max_passes =
        std::max(2, static_cast<int>(yaml.positive_number("limits.validation_passes").value_or(2)));
  }
  problem.languages = yaml.words(yaml.find("languages"));
  std::erase(problem.languages, "all");
}

void read_programs(PackageSource& package) {
  Problem& problem = package.problem;
  find_output_validators(package);
  for (const char* folder : {"input_validators", "input_format_validators"}) {
    append(problem.validators, programs_of(package, folder));
  }
  problem.answer_validators = programs_of(package, "answer_validators");
  for (const ProgramSpec& scorer : programs_of(package, "graders")) {
    if (problem.group_scorer) {
      problem.group_scorer->rivals.push_back(scorer.source);
    } else {
      problem.group_scorer = scorer;
    }
  }
  for (const fs::path& folder : list_folder(problem.folder / "include")) {
    if (fs::is_directory(folder)) {
      add_to_driver(problem.drivers[folder.filename()], package.with_constants(folder));
    } else if (folder.filename() != "testlib.h") {
      problem.note_unused(shown_path(folder) +
                          " is in no language's folder, and is not added to solutions");
    }
  }
}

// A name, or a list of names or of people.
std::string credited_names(const YAML::Node& node) {
  if (node.IsMap()) return node["name"] ? node["name"].Scalar() : "";
  if (!node.IsSequence()) return node.Scalar();
  return join(mapped(node, credited_names), ", ");
}

void read_publication(Problem& problem, const YamlFile& yaml) {
  problem.title = yaml.text(yaml.has("name.en") ? "name.en" : "name");
  problem.url = yaml.text(yaml.has("source.url") ? "source.url" : "source_url");
  problem.source = credited_names(yaml.find("source"));
  Publication& publication = problem.publication;
  for (const auto& entry : yaml.find("name").IsMap() ? yaml.find("name") : YAML::Node()) {
    publication.titles[entry.first.Scalar()] = entry.second.Scalar();
  }
  for (const char* key : {"uuid", "author", "license", "rights_owner"}) {
    publication.credits[key] = yaml.text(key);
  }
  if (yaml.has("credits")) {
    publication.credits["author"] =
        credited_names(yaml.find(yaml.has("credits.authors") ? "credits.authors" : "credits"));
  }
  for (const char* folder : {"statement", "problem_statement", ""}) {
    for (const fs::path& file : list_folder(problem.folder / folder)) {
      const bool is_document =
          is_one_of(file.extension().native(), {".md", ".tex", ".pdf", ".html", ".txt"});
      if (is_document && file.filename().native().starts_with("problem.")) {
        publication.statements.push_back(file);
      }
    }
  }
  for (const fs::path& file : publication.statements) {
    const bool is_english = is_one_of(file.stem().native(), {"problem", "problem.en"});
    if (file.extension() != ".pdf" && (is_english || problem.statement.file.empty())) {
      problem.statement.file = file;
    }
  }
  for (const auto& [name, value] : publication.constants) {
    problem.statement.values["{{" + name + "}}"] =
        problem.statement.values["\\constant{" + name + '}'] = value;
  }
  publication.attachments = list_folder(problem.folder / "attachments");
}

}  // namespace

bool is_icpc_package(const fs::path& folder) {
  return fs::exists(folder / "problem.yaml") || fs::is_directory(folder / "data/secret") ||
         fs::is_directory(folder / "data/sample");
}

void read_icpc_package(Problem& problem) {
  const fs::path& root = problem.folder;
  PackageSource package(problem);
  read_publication(problem, package.yaml);
  problem.limits = read_limits(problem, package.yaml, package.is_legacy);
  note_unread_parts(package);
  read_type(package);
  read_programs(package);
  problem.recipe = read_recipe(root);
  read_package_cases(package);
  read_submissions(package);
  find_stress_programs(problem);
  problem.note_unused("ignored for its name, as the format says", package.ignored,
                      Unused::Kind::remark);
  problem.no_cases_message = fmt::format("no cases in {}; add one with `judge add {}`",
                                         shown_path(root / "data"), problem.name);
  check_listed_cases(problem);
  problem.save.interactor = root / "output_validator";
  problem.save.answer_stamps = root / "data/secret/generated/.answers";
  for (const char* part : {"problem.yaml", "data", "generators", "output_validator",
                           "output_validators", "include", "graders"}) {
    problem.read_from.push_back(root / part);
  }
}

}  // namespace judge
