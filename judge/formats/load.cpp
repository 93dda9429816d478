#include "formats/load.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "formats/icpc/package.hpp"
#include "formats/icpc/package_programs.hpp"
#include "formats/kit.hpp"
#include "formats/plain/nearby_cases.hpp"
#include "formats/plain/plain_folder.hpp"

namespace judge {
Problem load_problem(const fs::path& folder) {
  const fs::path root = full_path(folder);
  if (!fs::is_directory(root)) throw Error("there is no folder " + shown_path(root));
  Problem problem{.name = root.filename(), .folder = root};
  if (is_package(root)) {
    read_package(problem);
  } else {
    pair_plain_files(problem, files_of(root, Naming::relative));
    problem.no_cases_message =
        "no cases in " + root.string() + ": no file there is an input, such as 1.in";
  }
  find_stress_programs(problem);
  return problem;
}

Problem load_problem_of(const fs::path& solution) {
  const fs::path beside = solution.parent_path();
  const fs::path package = beside.parent_path().parent_path();
  if (beside.parent_path().filename() == "submissions" && is_package(package)) {
    return load_problem(package);
  }
  for (const std::optional<Kit>& kit : {Kit::find(beside), Kit::find(".")}) {
    if (!kit || !kit->has_problem(solution.stem())) continue;
    Problem problem = load_problem(kit->cases_of(solution.stem()));
    if (const Problem nearby = load_nearby_cases(solution);
        !nearby.cases.empty() && nearby.folder != problem.folder) {
      problem.unused.push_back(
          {fmt::format("the kit's cases are judged, and not the {} in {}; --cases chooses",
                       counted(nearby.cases.size(), "case"), shown_path(nearby.folder))});
    }
    return problem;
  }
  return load_nearby_cases(solution);
}

}  // namespace judge
