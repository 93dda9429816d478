#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/file_text.hpp"

namespace judge {

// A folder with solutions/ and cases/.
struct Kit {
  fs::path root;

  // The nearest one at or above the folder.
  static std::optional<Kit> find(const fs::path& start);

  fs::path cases_of(const std::string& name) const { return root / "cases" / name; }
  bool has_problem(const std::string& name) const;
  std::vector<std::string> problem_names() const;

  // solutions/NAME.*, in any language.
  std::vector<fs::path> solutions_of(const std::string& name) const;
};

}  // namespace judge
