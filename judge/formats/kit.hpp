#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/file_text.hpp"
#include "base/text.hpp"
#include "base/yaml_file.hpp"
#include "model/problem.hpp"

namespace judge {

// A folder with solutions/ and cases/.
struct Kit {
  static constexpr const char* ignored_by_git = "/*/data/secret/generated/\n";

  fs::path root;

  // The nearest one at or above the folder.
  static std::optional<Kit> find(const fs::path& start);

  fs::path solutions_folder() const { return root / "solutions"; }
  fs::path cases_of(const std::string& name) const { return root / "cases" / name; }
  bool has_problem(const std::string& name) const;
  Words problem_names() const;

  // solutions/NAME.*, in any language.
  Paths solutions_of(const std::string& name) const;
};

// For the YAML files that the judge itself stores, which a later version may write differently.
void require_known_format(const YamlFile& yaml);

// What a kit keeps about an imported problem, so that shorter names find it.
struct ImportRecord {
  std::string name;
  std::string contest;
  std::string label;
  std::string former_name{};  // Only stored records have one. A new import gets none.
};

inline fs::path imports_file(const Kit& kit) {
  return kit.root / ".judge/imports.yaml";
}

// The latest is last.
std::vector<ImportRecord> read_imports(const Kit& kit);
std::string imports_yaml(const std::vector<ImportRecord>& records);

// The problem with this label in the contest that was imported last; empty if there is none.
std::string problem_with_label(const Kit& kit, const std::string& label);

// The problems that a word may stand for, by the first of these that fits: a name, a label in the
// latest contest, a former name, the start of a name. Letter case counts only for the first.
Words problems_called(const Kit& kit, const std::string& word);

}  // namespace judge
