#include "formats/load.hpp"

#include <fmt/core.h>
#include <algorithm>
#include <array>
#include <utility>

#include "base/error.hpp"
#include "base/file_text.hpp"
#include "base/hash.hpp"
#include "base/text.hpp"
#include "formats/kit.hpp"
#include "formats/plain/plain_cases.hpp"
#include "formats/programs.hpp"

namespace judge {
namespace {

struct Format {
  bool (*recognises)(const fs::path&);
  void (*read)(Problem&);
  const char* name;
};

constexpr std::array<Format, 3> formats{
    {{is_icpc_package, read_icpc_package, "ICPC"},
     {is_polygon_package, read_polygon_package, "Polygon"},
     {is_library_checker_problem, read_library_checker_problem, "Library Checker"}}};

// Returns the packages below it. Their files are no plain cases, since they have their own rules.
Words read_plain_folder(Problem& problem, const fs::path& solution) {
  Words packages;
  const Words files = own_files_of(problem.folder, [&](const fs::path& below) {
    if (!is_package(below)) return is_made_by_tool(below);
    packages.push_back(below.lexically_relative(problem.folder));
    return true;
  });
  Words programs = pair_plain_files(problem, files);
  find_stress_programs(problem);
  std::erase_if(programs, [&](const std::string& name) {
    const fs::path file = problem.folder / name;
    return file.stem() == solution.stem() || lies_in(file, solution) ||
           lies_in(file, problem.folder / "generators") || lies_in(file, problem.save.reference);
  });
  problem.note_unused("not applied, unless an option such as --checker names it", programs,
                      Unused::Kind::idle_program);
  problem.note_unused("a package is not judged, unless its own folder is named", packages);
  problem.no_cases_message =
      "no cases in " + problem.folder.string() +
      (packages.empty() ? ": no file there is an input, such as 1.in" : ", outside its packages");
  return packages;
}

}  // namespace

bool is_package(const fs::path& folder) {
  return std::ranges::any_of(formats,
                             [&](const Format& format) { return format.recognises(folder); });
}

Problem load_problem(const fs::path& folder, const fs::path& cache, const fs::path& solution) {
  const fs::path root = full_path(folder);
  if (!fs::is_directory(root)) throw Error("there is no folder {}", shown_path(root));
  Problem problem;
  problem.name = root.filename();
  problem.folder = root;
  problem.workspace = cache / (hash_of(root.native()) + "-package");

  for (const Format& format : formats) {
    if (!format.recognises(root)) continue;
    if (std::exchange(problem.is_package, true)) {
      problem.remark(std::string("it is also a package of ") + format.name +
                     "'s, which is not read");
    } else {
      format.read(problem);
    }
  }
  keep_records_in(problem, root / "");
  if (problem.is_package) return problem;
  const Words packages = read_plain_folder(problem, solution);
  if (!problem.cases.empty() || packages.size() != 1) return problem;
  Problem inner = load_problem(root / packages[0], cache);
  inner.remark(fmt::format("of {}, only the package {} is read", shown_path(root), packages[0]));
  return inner;
}

Problem load_problem_of(const fs::path& solution, const fs::path& cache) {
  const fs::path beside = solution.parent_path();
  const fs::path above = beside.parent_path();
  if (above.filename() == "submissions" && is_icpc_package(above.parent_path())) {
    return load_problem(above.parent_path(), cache);
  }
  if (is_polygon_package(above) || is_library_checker_problem(above)) {
    return load_problem(above, cache);
  }
  for (const std::optional<Kit>& kit : {Kit::find(beside), Kit::find(".")}) {
    if (!kit || !kit->has_problem(solution.stem())) continue;
    Problem problem = load_problem(kit->cases_of(solution.stem()), cache);
    if (const Problem nearby = load_nearby_cases(solution, cache);
        !nearby.cases.empty() && nearby.folder != problem.folder) {
      problem.note_unused(
          fmt::format("the kit's cases are judged, and not the {} in {}; --cases chooses",
                      counted(nearby.cases.size(), "case"), shown_path(nearby.folder)));
    }
    return problem;
  }
  return load_nearby_cases(solution, cache);
}

}  // namespace judge
