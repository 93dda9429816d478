#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "base/yaml_file.hpp"
#include "model/problem.hpp"
#include "model/test_case.hpp"

namespace judge {

// Reading an ICPC package takes several steps, which package.cpp calls in turn. They share this.
class PackageSource {
 public:
  explicit PackageSource(Problem& loaded);

  Problem& problem;
  YamlFile yaml;  // problem.yaml
  bool is_legacy;
  Words kinds;  // `type` and the legacy `validation` together, since packages mix the two.
  Words ignored;

  bool has_kind(std::string_view kind) const { return contains(kinds, kind); }

  // A YAML file, with the constants filled in.
  YamlFile read_yaml(const fs::path& file) const;
  // The program to build for one in the package: a copy, if its top folder uses constants.
  ProgramSpec program(const fs::path& source);
  fs::path with_constants(const fs::path& path);

  // Whether the format says to act as if it were not there. If so, it joins `ignored`.
  bool ignores(const fs::path& path);

 private:
  std::map<std::string, bool> uses_constants_;  // By top folder.
  bool is_in_kit_;
};

// Replaces each {{name}} and {{name.variant}} that is known.
std::string fill_in_constants(const std::string& text,
                              const std::map<std::string, std::string>& constants);

// Names each key of the map that is not among the `known` words, or that is given twice.
void note_unread_keys(Problem& problem, const YamlFile& yaml, const YAML::Node& map,
                      std::string_view known);

// Names each key of problem.yaml and each part of the package that the judge does not apply.
void note_unread_parts(const PackageSource& package);

// The default output validator's flags. The modern format forbids giving a tolerance twice.
// `place` starts any error message.
Comparison parse_validator_flags(const Words& flags, bool modern, const std::string& place);

// The flags follow problem.yaml's validator_flags. Without a checker they set the comparison.
void set_output_flags(const PackageSource& package, CaseSettings& settings, const Words& flags,
                      const std::string& place);

// With what a group's or a case's own file says in place of what it inherits.
std::shared_ptr<CaseSettings> overridden_settings(PackageSource& package, CaseSettings inherited,
                                                  const YamlFile& yaml);

// Reads data/sample and data/secret, giving each case the settings of the groups above it.
void read_package_cases(PackageSource& package);

// The testdata.yaml or test_group.yaml of each group that has one, by the group's name.
using GroupFiles = std::map<std::string, YamlFile>;

// Sets the rule of each group and the worth of each case.
void read_scoring(PackageSource& package, const GroupFiles& files);

// Sets `missing_cases` if BAPCtools' generators/generators.yaml lists cases that are not stored.
void check_listed_cases(Problem& problem);

// Reads submissions/, with what each is meant to get: by its folder, by submissions.yaml, and by
// DOMjudge's @EXPECTED_RESULTS@ in its source. The cases must have been read.
void read_submissions(PackageSource& package);

// Nothing if the format gives the folder no meaning.
std::optional<Expectation> folder_expectation(const std::string& folder, bool legacy);

}  // namespace judge
