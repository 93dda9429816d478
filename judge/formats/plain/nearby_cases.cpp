#include "formats/plain/nearby_cases.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <set>

#include "base/error.hpp"
#include "base/text.hpp"
#include "formats/icpc/package_programs.hpp"
#include "formats/kit.hpp"
#include "formats/load.hpp"
#include "formats/plain/case_file.hpp"
#include "formats/plain/plain_folder.hpp"

namespace judge {
namespace {

// For a.cpp that is a.in, a2.in or a-big.in, but not ab.in; for p1.cpp it is not p10.in.
bool shares_stem(const std::string& name, const std::string& stem) {
  if (!name.starts_with(stem) || name.size() == stem.size()) return false;
  for (const char* saved : {"-counterexample-", "-original-", "-worst-"}) {
    if (const std::size_t at = name.rfind(saved); at != std::string::npos) return at == stem.size();
  }
  const char next = name[stem.size()];
  return !is_letter(next) && !(is_digit(next) && is_digit(stem.back()));
}

// cf-tool gives each problem a folder, with in1.txt and ans1.txt beside the source.
bool is_cf_tool_case(const std::string& name) {
  const std::size_t digits = name.starts_with("in") ? 2 : 3;
  return (name.starts_with("in") || name.starts_with("ans")) && name.ends_with(".txt") &&
         parse_number<unsigned>(name.substr(digits, name.size() - digits - 4));
}

bool looks_like_input(const std::string& name) {
  const CaseFile file = classify_file(name);
  return file.role == FileRole::input && file.extension != CaseFile::Extension::opaque;
}

// Inputs such as 1.in, which belong to none of the folder's sources.
Words unclaimed_inputs(const std::vector<fs::path>& files) {
  std::set<std::string> stems;
  for (const fs::path& file : files) {
    if (is_source_name(file) || !file.has_extension()) stems.insert(file.stem());
  }
  Words inputs;
  for (const fs::path& file : files) {
    const std::string name = file.filename();
    const auto claims = [&](const std::string& stem) { return shares_stem(name, stem); };
    const bool is_scratch = is_one_of(file.stem().native(), {"in", "input"});
    if (looks_like_input(name) && !is_scratch && std::ranges::none_of(stems, claims)) {
      inputs.push_back(name);
    }
  }
  return inputs;
}

// Such as samples/ or a/, for a.cpp. In a kit they belong to its problems.
Words other_case_folders(const fs::path& source, const std::vector<fs::path>& entries) {
  Words folders;
  for (const fs::path& folder : entries) {
    const std::string name = folder.filename();
    const bool is_likely =
        name == source.stem() ||
        contains_any(lowercase(name), {"test", "sample", "example", "case", "data", "input"}) ||
        name == "in";
    if (!is_likely || is_one_of(name, {"test", "tests"}) || !fs::is_directory(folder) ||
        (name == "cases" && Kit::find(folder))) {
      continue;
    }
    const auto is_input = [&](const std::string& file) {
      return looks_like_input(fs::path(name) / file);
    };
    try {
      if (std::ranges::none_of(files_of(folder, Naming::relative), is_input)) continue;
    } catch (const Error&) {
      // One that is past the limits of a walk may hold cases too.
    }
    folders.push_back(name + '/');
  }
  return folders;
}

// Whether the folder has a source that is neither this one nor a helper by its name.
bool has_other_solutions(const fs::path& source) {
  return std::ranges::any_of(list_folder(source.parent_path()), [&](const fs::path& file) {
    return is_source_name(file) && file.stem() != source.stem() &&
           !file.extension().native().starts_with(".h") &&
           !contains_any(lowercase(file.stem().native()),
                         {"gen", "ref", "brute", "naive", "slow", "check", "valid", "interact"});
  });
}

Problem load_cases_beside(const fs::path& source) {
  Problem problem{.name = source.stem(), .folder = source.parent_path()};
  keep_records_in(problem, problem.folder / (problem.name + '.'));
  Words own;
  std::vector<fs::path> others;
  for (const fs::path& file : list_folder(problem.folder)) {
    if (!shares_stem(file.filename(), problem.name) && !is_cf_tool_case(file.filename())) {
      others.push_back(file);
    } else if (file != source && !fs::is_directory(file)) {
      own.push_back(file.filename());
    }
  }
  pair_plain_files(problem, own);
  problem.note_unused(
      "not judged, because the name is not the source's; --cases takes a whole folder",
      unclaimed_inputs(others));
  problem.note_unused("not judged, unless --cases names the folder",
                      other_case_folders(source, others));
  find_stress_programs(problem);
  problem.save.cases.prefix = problem.save.samples.prefix = problem.name + '-';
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

void keep_records_in(Problem& problem, const std::string& prefix) {
  problem.save.options = prefix + options_file_name;
  problem.save.shape = prefix + "judge.shape";
  problem.save.best_scores = problem.folder / "best_scores.yaml";
}

Problem load_nearby_cases(const fs::path& source, const fs::path& cache) {
  Problem beside = load_cases_beside(source);
  std::optional<Problem> problem;
  for (const char* name : {"test", "tests"}) {
    if (!fs::is_directory(source.parent_path() / name)) continue;
    Problem found = load_problem(source.parent_path() / name, cache);
    if (problem) {
      take_cases(*problem, found, found.name + '/');
    } else if (!found.cases.empty()) {
      problem = std::move(found);
    }
  }
  if (!problem) return beside;
  // A new case must not reach the other solutions that share the folder of cases.
  if (!beside.cases.empty() || has_other_solutions(source)) {
    problem->save.cases = problem->save.samples = beside.save.cases;
  }
  const bool has_own_options = fs::exists(beside.save.options);
  if (has_own_options && fs::exists(problem->save.options)) {
    problem->unused.push_back(
        {fmt::format("{} is not applied, because {} is", shown_path(problem->save.options),
                     shown_path(beside.save.options))});
  }
  if (has_own_options || (!fs::exists(problem->save.options) && has_other_solutions(source))) {
    problem->save.options = beside.save.options;
  }
  if (fs::exists(beside.save.shape) ||
      (!fs::exists(problem->save.shape) && has_other_solutions(source))) {
    problem->save.shape = beside.save.shape;
  }
  take_cases(*problem, beside, "");
  return std::move(*problem);
}

}  // namespace judge
