#pragma once

#include <string>
#include <utility>
#include <vector>

#include "model/imported_problem.hpp"
#include "model/problem.hpp"

namespace judge {

// What a solution starts from, if the user has no template of their own.
std::string_view embedded_solution_template();
constexpr const char* template_extension = ".cpp";

// The name and text of each file that a new package starts with.
std::vector<std::pair<std::string, std::string>> new_package_files(const ImportedProblem& problem);

inline CaseFolder sample_folder(const fs::path& package) {
  return {package, package / "data/sample"};
}

// Whether the file still is the text that it was started from, apart from blanks.
bool is_untouched_copy(const fs::path& file, std::string_view text);
// Whether it is the generator, the reference or the solution that `judge new` starts with.
bool is_stub(const fs::path& file);

bool is_import_of(const fs::path& package, const ImportedProblem& problem);

}  // namespace judge
