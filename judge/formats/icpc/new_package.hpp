#pragma once

#include <string>
#include <utility>
#include <vector>

#include "model/imported_problem.hpp"
#include "model/problem.hpp"

namespace judge {

// The name and text of each file that a new package starts with.
std::vector<std::pair<std::string, std::string>> new_package_files(const ImportedProblem& problem);

inline CaseFolder sample_folder(const fs::path& package) {
  return {package / "data/sample"};
}

bool is_import_of(const fs::path& package, const ImportedProblem& problem);

}  // namespace judge
