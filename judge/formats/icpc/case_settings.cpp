// The arguments and the comparison that a package's YAML files give to a group or a case.

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "formats/icpc/package_source.hpp"

namespace judge {
namespace {

// Either name is taken in every version, because real packages mix them.
YAML::Node validator_key(Problem& problem, const YamlFile& yaml, const std::string& side) {
  const std::string modern = side + "_validator_args";
  const std::string legacy = side + "_validator_flags";
  if (yaml.has(modern) && yaml.has(legacy)) {
    problem.note_unused(
        fmt::format("{}: {} is not used beside {}", yaml.place(yaml.find(legacy)), legacy, modern));
  }
  return yaml.find(yaml.has(modern) ? modern : legacy);
}

// A list for all validators, a map by validator, or the legacy map of `name` and `flags`.
std::map<std::string, Words> arguments_by_validator(const YamlFile& yaml, const YAML::Node& node) {
  if (!node.IsMap()) return {{"", yaml.words(node)}};
  if (node["flags"]) return {{node["name"].as<std::string>(""), yaml.words(node["flags"])}};
  std::map<std::string, Words> arguments;
  for (const auto& entry : node) arguments[entry.first.Scalar()] = yaml.words(entry.second);
  return arguments;
}

}  // namespace

Comparison parse_validator_flags(const Words& flags, bool modern, const std::string& place) {
  Comparison comparison{.case_sensitive = false};
  for (std::size_t i = 0; i < flags.size(); ++i) {
    const std::string& flag = flags[i];
    const auto set = [&](std::optional<long double>& tolerance) {
      if (modern && tolerance) {
        throw Error("{}: {} repeats a tolerance that is already set", place, flag);
      }
      tolerance = parse_float(i < flags.size() ? flags[i] : "");
      if (tolerance.value_or(-1) < 0) {
        throw Error("{}: {} needs a number after it", place, flag);
      }
    };
    if (flag == "case_sensitive") {
      comparison.case_sensitive = true;
    } else if (flag == "space_change_sensitive") {
      comparison.spacing = Comparison::Spacing::same;
    } else if (flag == "float_tolerance" || flag == "float_absolute_tolerance" ||
               flag == "float_relative_tolerance") {
      ++i;
      if (!contains(flag, "relative")) set(comparison.absolute_tolerance);
      if (!contains(flag, "absolute")) set(comparison.relative_tolerance);
    } else {
      throw Error("{}: the default output validator has no flag '{}'", place, flag);
    }
  }
  return comparison;
}

void set_output_flags(const PackageSource& package, CaseSettings& settings, const Words& flags,
                      const std::string& place) {
  Words& all = settings.checker_arguments =
      package.yaml.words(package.yaml.find("validator_flags"));
  append(all, flags);
  if (std::holds_alternative<Compared>(package.problem.judgement)) {
    settings.comparison = parse_validator_flags(all, !package.is_legacy, place);
  }
}

std::shared_ptr<CaseSettings> overridden_settings(PackageSource& package, CaseSettings inherited,
                                                  const YamlFile& yaml) {
  Problem& problem = package.problem;
  if (yaml.has("args")) inherited.solution_arguments = yaml.words(yaml.find("args"));
  if (yaml.has("answer_validator_args")) {
    inherited.answer_validator_arguments = yaml.words(yaml.find("answer_validator_args"));
  }
  if (const YAML::Node output = validator_key(problem, yaml, "output"); !output.IsNull()) {
    const auto flags = arguments_by_validator(yaml, output);
    if (flags.size() > 1 || (output.IsMap() && problem.checkers().size() > 1)) {
      problem.note_unused(yaml.place(output) + ": all output validators get the same flags");
    }
    set_output_flags(package, inherited, flags.empty() ? Words() : flags.begin()->second,
                     yaml.place(output));
  }
  if (const YAML::Node input = validator_key(problem, yaml, "input"); !input.IsNull()) {
    inherited.validator_arguments = arguments_by_validator(yaml, input);
    for (const auto& entry : inherited.validator_arguments) {
      const auto is_meant = [&](const ProgramSpec& validator) {
        return validator.is_called(entry.first);
      };
      if (entry.first.empty() || std::ranges::any_of(problem.validators, is_meant)) continue;
      problem.note_unused(yaml.place(input) + ": there is no input validator '" + entry.first + "'",
                          Unused::Kind::gap_in_verify);
    }
  }
  return std::make_shared<CaseSettings>(std::move(inherited));
}

}  // namespace judge
