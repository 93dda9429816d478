#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/file_text.hpp"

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
  std::vector<std::string> problem_names() const;

  // solutions/NAME.*, in any language.
  std::vector<fs::path> solutions_of(const std::string& name) const;
};

}  // namespace judge
