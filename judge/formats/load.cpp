#include "formats/load.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"
#include "formats/icpc/package.hpp"
#include "formats/icpc/package_programs.hpp"
#include "formats/kit.hpp"
#include "formats/plain/plain_folder.hpp"

namespace judge {
namespace {

// For a.cpp that is a.in, a2.in or a-big.in, but not ab.in; for p1.cpp it is not p10.in.
bool shares_stem(const std::string& name, const std::string& stem) {
  if (!name.starts_with(stem) || name.size() == stem.size()) return false;
  const char next = name[stem.size()];
  return !is_letter(next) && !(is_digit(next) && is_digit(stem.back()));
}

Problem load_cases_beside(const fs::path& source) {
  Problem problem{.name = source.stem(), .folder = source.parent_path()};
  Words files;
  for (const fs::path& file : list_folder(problem.folder)) {
    if (shares_stem(file.filename(), problem.name) && !fs::is_directory(file)) {
      files.push_back(file.filename());
    }
  }
  pair_plain_files(problem, files);
  find_stress_programs(problem);
  // A new test/ would hide the cases that lie beside the source.
  problem.save.cases.prefix = problem.name + '-';
  if (problem.cases.empty()) problem.save.cases = {problem.folder / "test"};
  problem.no_cases_message = fmt::format(
      "no cases for {0}: looked for a problem {1} in a kit, in {2}/test and {2}/tests, and "
      "for {2}/{1}*.in; name a folder with --cases",
      shown_path(source), problem.name, problem.folder.string());
  return problem;
}

}  // namespace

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
    if (kit && kit->has_problem(solution.stem())) {
      return load_problem(kit->cases_of(solution.stem()));
    }
  }
  for (const char* name : {"test", "tests"}) {
    if (!fs::is_directory(beside / name)) continue;
    if (Problem problem = load_problem(beside / name); !problem.cases.empty()) return problem;
  }
  return load_cases_beside(solution);
}

}  // namespace judge
