#include "formats/plain/nearby_cases.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "formats/icpc/package_programs.hpp"
#include "formats/load.hpp"
#include "formats/plain/case_file.hpp"
#include "formats/plain/plain_folder.hpp"

namespace judge {
namespace {

// For a.cpp that is a.in, a2.in or a-big.in, but not ab.in; for p1.cpp it is not p10.in.
bool shares_stem(const std::string& name, const std::string& stem) {
  if (!name.starts_with(stem) || name.size() == stem.size()) return false;
  for (const char* saved : {"-counterexample-", "-original-"}) {
    if (const std::size_t at = name.rfind(saved); at != std::string::npos) return at == stem.size();
  }
  const char next = name[stem.size()];
  return !is_letter(next) && !(is_digit(next) && is_digit(stem.back()));
}

// Inputs such as 1.in, which belong to none of the folder's sources.
Words unclaimed_inputs(const std::vector<fs::path>& files) {
  std::set<std::string> stems;
  for (const fs::path& file : files) {
    if (is_source_name(file) || !file.has_extension()) stems.insert(file.stem());
  }
  Words inputs;
  for (const std::string name : files) {
    const CaseFile file = classify_file(name.substr(name.rfind('/') + 1));
    const auto claims = [&](const std::string& stem) { return shares_stem(file.path, stem); };
    if (file.role == FileRole::input && file.extension != CaseFile::Extension::opaque &&
        std::ranges::none_of(stems, claims)) {
      inputs.push_back(file.path);
    }
  }
  return inputs;
}

Problem load_cases_beside(const fs::path& source) {
  Problem problem{.name = source.stem(), .folder = source.parent_path()};
  Words own;
  std::vector<fs::path> others;
  for (const fs::path& file : list_folder(problem.folder)) {
    if (!shares_stem(file.filename(), problem.name)) {
      others.push_back(file);
    } else if (file != source && !fs::is_directory(file)) {
      own.push_back(file.filename());
    }
  }
  pair_plain_files(problem, own);
  problem.note_unused(
      "not judged, because the name is not the source's; --cases takes a whole folder",
      unclaimed_inputs(others));
  find_stress_programs(problem);
  problem.save.cases.prefix = problem.name + '-';
  problem.no_cases_message = fmt::format(
      "no cases for {0}: looked for a problem {1} in a kit, in {2}/test and {2}/tests, and "
      "for {2}/{1}*.in; name a folder with --cases",
      shown_path(source), problem.name, problem.folder.string());
  return problem;
}

void take_cases(Problem& problem, const Problem& other, const std::string& prefix) {
  if (other.is_package) {
    problem.unused.push_back(
        {"the package " + shown_path(other.folder) + " is not judged; name it with --cases"});
    return;
  }
  std::set<std::string> names;
  for (const CaseRef& test : problem.cases) names.insert(test->name);
  for (const CaseRef& test : other.cases) {
    const std::string name =
        names.contains(prefix + test->name) ? "../" + prefix + test->name : prefix + test->name;
    problem.cases.push_back(problem.root.cases.emplace_back(std::make_shared<TestCase>(
        TestCase{name, test->input, test->answer, "", problem.settings})));
  }
  problem.unused.insert(problem.unused.end(), other.unused.begin(), other.unused.end());
}

}  // namespace

Problem load_nearby_cases(const fs::path& source) {
  Problem beside = load_cases_beside(source);
  std::optional<Problem> problem;
  for (const char* name : {"test", "tests"}) {
    if (!fs::is_directory(source.parent_path() / name)) continue;
    Problem found = load_problem(source.parent_path() / name);
    if (problem) {
      take_cases(*problem, found, found.name + '/');
    } else if (!found.cases.empty()) {
      problem = std::move(found);
    }
  }
  if (!problem) return beside;
  // Other sources share the folder, so a new case goes where this one's own cases are.
  if (!beside.cases.empty()) problem->save.cases = beside.save.cases;
  take_cases(*problem, beside, "");
  return std::move(*problem);
}

}  // namespace judge
