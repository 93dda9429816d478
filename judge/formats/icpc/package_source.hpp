#pragma once

#include <map>
#include <string>

#include "base/yaml_file.hpp"
#include "model/problem.hpp"

namespace judge {

// What the readers of one package share.
class PackageSource {
 public:
  explicit PackageSource(Problem& loaded);

  Problem& problem;
  YamlFile yaml;  // problem.yaml
  bool is_legacy;
  Words kinds;  // `type` and the legacy `validation` together, since packages mix the two.

  bool has_kind(std::string_view kind) const;

  // A YAML file, with the constants filled in.
  YamlFile read_yaml(const fs::path& file) const;
  // The program to build for one in the package: a copy, if its top folder uses constants.
  ProgramSpec program(const fs::path& source);
  fs::path with_constants(const fs::path& path);

  // Whether the format says to act as if it were not there. If so, it is named to the user.
  bool ignores(const fs::path& path);
  void name_ignored();

 private:
  std::map<std::string, bool> uses_constants_;  // By top folder.
  bool is_in_kit_;
  Words ignored_;
};

// Replaces each {{name}} and {{name.variant}} that is known.
std::string fill_in_constants(const std::string& text,
                              const std::map<std::string, std::string>& constants);

// Where a package's programs may keep testlib.h, the kit around it included.
std::vector<fs::path> testlib_folders(const fs::path& package);

}  // namespace judge
