#include "problem/problem.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "problem/package.hpp"
#include "problem/package_cases.hpp"
#include "problem/plain_folder.hpp"

namespace judge {
namespace {

Problem empty_problem(const fs::path& root, std::string name) {
  return {.name = std::move(name), .root = root, .settings = std::make_shared<CaseSettings>()};
}

// For a.cpp that is a.in, a2.in or a-big.in, but not ab.in; for p1.cpp it is not p10.in.
bool shares_stem(const std::string& name, const std::string& stem) {
  if (!name.starts_with(stem) || name.size() == stem.size()) return false;
  const char next = name[stem.size()];
  return !is_letter(next) && !(is_digit(next) && is_digit(stem.back()));
}

}  // namespace

bool is_package(const fs::path& folder) {
  return fs::exists(folder / "problem.yaml") || fs::is_directory(folder / "data/secret") ||
         fs::is_directory(folder / "data/sample");
}

Problem load_problem(const fs::path& folder) {
  const fs::path root = full_path(folder);
  if (!fs::is_directory(root)) throw Error("there is no folder " + shown_path(root));
  Problem problem = empty_problem(root, root.filename());
  if (is_package(root)) {
    read_package_cases(problem, read_package_metadata(problem));
  } else {
    pair_plain_files(problem, files_of(root, Naming::relative));
  }
  return problem;
}

Problem load_cases_beside(const fs::path& source) {
  Problem problem = empty_problem(full_path(source).parent_path(), source.stem());
  std::vector<std::string> files;
  for (const fs::path& file : list_folder(problem.root)) {
    if (shares_stem(file.filename(), problem.name) && !fs::is_directory(file)) {
      files.push_back(file.filename());
    }
  }
  pair_plain_files(problem, files);
  return problem;
}

}  // namespace judge
