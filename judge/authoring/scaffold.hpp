#pragma once

#include <string>

#include "base/text.hpp"
#include "formats/kit.hpp"
#include "model/imported_problem.hpp"

namespace judge {

void require_problem_name(const std::string& name);

// The kit around the current folder, or else a new one in it.
struct OpenedKit {
  Kit kit;
  bool is_new;
};

OpenedKit open_or_start_kit();

struct Scaffolded {
  std::string name;
  fs::path solution{};
  bool solution_is_new = false;
  bool package_is_new = false;
  std::size_t samples = 0;  // That a statement had.
  Words notes{};
};

// Adds whatever the problem lacks of a solution, a package and these samples. It changes no file.
Scaffolded scaffold_problem(const Kit& kit, const std::string& name,
                            const ImportedProblem& problem);

// The same with the statement's samples and limits. The problem keeps a copy of it.
Scaffolded import_statement(const Kit& kit, const std::string& name, const fs::path& file,
                            const std::string& url);

// The same under the name that the problem has in the kit, or else a free one. Its contest becomes
// the latest.
Scaffolded import_problem(const Kit& kit, const ImportedProblem& problem);

}  // namespace judge
