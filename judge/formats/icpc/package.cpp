#include "formats/icpc/package.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/text.hpp"
#include "base/yaml_file.hpp"
#include "formats/icpc/listed_cases.hpp"
#include "formats/icpc/package_cases.hpp"
#include "formats/icpc/package_programs.hpp"
#include "formats/icpc/unread.hpp"
#include "formats/recipe.hpp"

namespace judge {
namespace {

bool has_word(const Words& words, std::string_view word) {
  return std::ranges::find(words, word) != words.end();
}

bool is_legacy(Problem& problem, const YamlFile& yaml) {
  const std::string version = yaml.text("problem_format_version");
  if (version.empty() || version.starts_with("legacy")) return true;
  if (!version.starts_with("2023-07") && !version.starts_with("2025-09")) {
    problem.unused.push_back({"format version " + version + " is unknown, and is read as 2025-09",
                              Unused::Kind::remark});
  }
  return false;
}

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
      throw Error(
          fmt::format("{}: '{}' is no time limit in seconds", shown_path(root / name), value));
    }
  }
  return std::nullopt;
}

StatedLimits read_limits(Problem& problem, const YamlFile& yaml, bool legacy) {
  if (yaml.has("limits") && !yaml.find("limits").IsMap()) {
    yaml.reject(yaml.find("limits"), "limits must have keys, such as time_limit");
  }
  const std::optional<double> time_limit = yaml.positive_number("limits.time_limit");
  const std::optional<double> beside = time_limit_beside(problem.folder);
  if (time_limit && beside && time_limit != beside) {
    problem.unused.push_back(
        {fmt::format("problem.yaml's time limit is used, and not the {} s beside it", *beside),
         Unused::Kind::remark});
  }
  // The defaults are those that the format calls usual.
  return {.cpu_seconds = time_limit ? time_limit : beside,
          .memory_mib = yaml.positive_number("limits.memory").value_or(2048),
          .output_mib = yaml.positive_number("limits.output"),
          .checker_seconds = yaml.positive_number("limits.validation_time").value_or(60),
          .checker_mib = yaml.positive_number("limits.validation_memory"),
          .accepted_margin =
              legacy ? yaml.positive_number("limits.time_multiplier").value_or(5)
                     : yaml.positive_number("limits.time_multipliers.ac_to_time_limit").value_or(2),
          .resolution = yaml.positive_number("limits.time_resolution").value_or(1)};
}

// `type` and the legacy `validation` together, since packages mix the two.
Words read_kinds(const YamlFile& yaml) {
  Words kinds = yaml.words(yaml.find("type"));
  const YAML::Node validation = yaml.find("validation");
  if (!validation.IsMap()) {
    for (const std::string& word : yaml.words(validation)) kinds.push_back(word);
    return kinds;
  }
  kinds.emplace_back("custom");
  for (const auto& entry : validation) {
    if (entry.second.Scalar() == "true") kinds.push_back(entry.first.Scalar());
  }
  return kinds;
}

void find_output_validators(Problem& problem, const Words& kinds, bool legacy) {
  std::vector<ProgramSpec> validators = programs_in(problem.folder / "output_validators");
  if (const fs::path own = problem.folder / "output_validator"; !list_folder(own).empty()) {
    if (!validators.empty()) {
      problem.unused.push_back({"output_validators/ is not used beside output_validator/"});
    }
    const std::vector<fs::path> inside = list_folder(own);
    validators = {{inside.size() == 1 && fs::is_directory(inside[0]) ? inside[0] : own}};
  } else if (legacy && !validators.empty() && !has_word(kinds, "custom") && !problem.interactive) {
    problem.unused.push_back({"output_validators/ is not used without 'validation: custom'"});
    return;
  }
  if (validators.empty() && has_word(kinds, "custom")) {
    throw Error(problem.name + " has 'validation: custom', but nothing in output_validators/");
  }
  if (problem.interactive && validators.size() > 1) {
    throw Error(problem.name + " is interactive, and so must have just one output validator");
  }
  if (!problem.interactive) problem.checkers = validators;
  if (problem.interactive && !validators.empty()) problem.interactor = validators[0];
}

void check_kinds(Problem& problem, const Words& kinds) {
  for (const char* kind : {"multi-pass", "multipass", "submit-answer"}) {
    if (!has_word(kinds, kind)) continue;
    throw Error(fmt::format("{} is a {} problem, which is not supported", problem.name, kind));
  }
  for (const std::string& kind : kinds) {
    if (kind == "scoring" || kind == "score") {
      problem.unused.push_back({"not supported: scores; each case only passes or fails"});
    } else if (!is_one_of(kind, {"pass-fail", "interactive", "custom", "default"})) {
      problem.unused.push_back({"the unknown type or validation '" + kind + "' is ignored"});
    }
  }
}

}  // namespace

bool is_package(const fs::path& folder) {
  return fs::exists(folder / "problem.yaml") || fs::is_directory(folder / "data/secret") ||
         fs::is_directory(folder / "data/sample");
}

void read_package(Problem& problem) {
  const fs::path& root = problem.folder;
  const YamlFile yaml(root / "problem.yaml");
  const bool legacy = is_legacy(problem, yaml);
  problem.is_package = true;
  problem.title = yaml.text(yaml.has("name.en") ? "name.en" : "name");
  problem.url = yaml.text(yaml.has("source.url") ? "source.url" : "source_url");
  problem.source = yaml.text(yaml.has("source.name") ? "source.name" : "source");
  problem.limits = read_limits(problem, yaml, legacy);
  note_unread_parts(problem, yaml);

  const Words kinds = read_kinds(yaml);
  problem.interactive = has_word(kinds, "interactive");
  check_kinds(problem, kinds);
  find_output_validators(problem, kinds, legacy);
  for (const char* folder : {"input_validators", "input_format_validators"}) {
    std::ranges::copy(programs_in(root / folder), std::back_inserter(problem.validators));
  }
  problem.submissions = read_submissions(root, legacy);
  problem.recipe = read_recipe(root);
  read_package_cases(problem, legacy, yaml.words(yaml.find("validator_flags")));

  problem.no_cases_message = fmt::format("no cases in {}; add one with `judge add {}`",
                                         shown_path(root / "data"), problem.name);
  check_listed_cases(problem);
  problem.save = {.cases = {root / "data/secret/saved"},
                  .samples = {root / "data/sample"},
                  .interactor = root / "output_validator",
                  .answer_stamps = root / "data/secret/generated/.answers"};
  for (const char* part :
       {"problem.yaml", "data", "generators", "output_validator", "output_validators"}) {
    problem.read_from.push_back(root / part);
  }
}

}  // namespace judge
