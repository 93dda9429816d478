#include <fmt/format.h>
#include <algorithm>
#include <set>

#include "base/text.hpp"
#include "formats/kit.hpp"
#include "formats/load.hpp"
#include "formats/plain/case_file.hpp"
#include "formats/plain/plain_cases.hpp"
#include "formats/programs.hpp"

namespace judge {
namespace {

// For a.cpp that is a.in, a2.in or a-big.in, but not ab.in; for p1.cpp it is not p10.in.
bool shares_stem(const std::string& name, const std::string& stem) {
  if (!name.starts_with(stem) || name.size() == stem.size()) return false;
  // A case that the judge saved belongs to that very source, even after the source has gone.
  for (const char* saved : {"-counterexample-", "-original-", "-worst-"}) {
    if (const std::size_t at = name.rfind(saved); at != std::string::npos) return at == stem.size();
  }
  const char next = name[stem.size()];
  return !is_letter(next) && !(is_digit(next) && is_digit(stem.back()));
}

// The names, without their extensions, of the programs in a source's folder.
using Owners = std::set<std::string>;

// The longest that fits the file's name, so A2_input.txt is A2's and not A's. Empty if none fits.
std::string owner_of(const std::string& name, const Owners& owners) {
  for (std::size_t length = name.size(); length > 0; --length) {
    std::string stem = name.substr(0, length);
    if (owners.contains(stem) && (stem == name || shares_stem(name, stem))) return stem;
  }
  return {};
}

// cf-tool gives each problem a folder, with in1.txt and ans1.txt beside the source.
bool is_cf_tool_case(const std::string& name) {
  const std::size_t digits = name.starts_with("in") ? 2 : 3;
  return (name.starts_with("in") || name.starts_with("ans")) && name.ends_with(".txt") &&
         parse_number<unsigned>(name.substr(digits, name.size() - digits - 4));
}

// The inputs beside the source that are not judged but could be meant for it: those that belong to
// no source, such as 1.in, and an a2.in that went to a2.cpp although a.cpp has an a1.in.
Words doubtful_inputs(const Problem& problem, const Paths& others, const Owners& owners) {
  const auto form_of = [](std::string name) {
    std::ranges::replace_if(name, is_digit, '0');
    return name;
  };
  std::set<std::string> own_forms;
  for (const CaseRef& test : problem.cases) {
    own_forms.insert(form_of(fs::path(test->input).filename()));
  }
  Words inputs = inputs_among(problem.folder, mapped(others, last_part));
  std::erase_if(inputs, [&](const std::string& name) {
    const bool is_like_own = shares_stem(name, problem.name) && own_forms.contains(form_of(name));
    return (!owner_of(name, owners).empty() && !is_like_own) ||
           fs::is_directory(problem.folder / name);
  });
  return inputs;
}

// Only its first entries are looked at, since any folder may lie beside a source.
bool holds_inputs(const fs::path& folder) {
  constexpr std::size_t most_entries = 100;
  Words files;
  std::error_code unreadable;
  fs::recursive_directory_iterator entry(folder, unreadable);
  for (std::size_t seen = 0; seen < most_entries && entry != end(entry);
       ++seen, entry.increment(unreadable)) {
    if (is_hidden(entry->path())) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(unreadable)) {
      files.push_back(entry->path().lexically_relative(folder));
    }
  }
  return !inputs_among(folder, files).empty();
}

// Those that hold inputs, unless they belong to another source or to a kit's problems.
Words other_case_folders(const fs::path& source, const Paths& entries, const Owners& owners) {
  Words folders;
  for (const fs::path& folder : entries) {
    const std::string name = folder.filename();
    if (is_one_of(owner_of(name, owners), {"", source.stem().native()}) &&
        !is_one_of(name, {"test", "tests"}) && fs::is_directory(folder) &&
        !(name == "cases" && Kit::find(folder)) && holds_inputs(folder)) {
      folders.push_back(name + '/');
    }
  }
  return folders;
}

Problem load_cases_beside(const fs::path& source, const Paths& entries, const Owners& owners) {
  Problem problem{.name = source.stem(), .folder = source.parent_path()};
  keep_records_in(problem, problem.folder / (problem.name + '.'));
  Words own;
  Paths others;
  for (const fs::path& file : entries) {
    if ((owner_of(file.filename(), owners) != problem.name || file.filename() == problem.name) &&
        !is_cf_tool_case(file.filename())) {
      others.push_back(file);
    } else if (file != source && !fs::is_directory(file)) {
      own.push_back(file.filename());
    }
  }
  pair_plain_files(problem, own);
  problem.note_unused(
      "not judged, because the name is not the source's; --cases takes a whole folder",
      doubtful_inputs(problem, others, owners));
  problem.note_unused("not judged, unless --cases names the folder",
                      other_case_folders(source, others, owners));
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
    problem.note_unused("the package " + shown_path(other.folder) +
                        " is not judged; name it with --cases");
    return;
  }
  std::set<std::string> names;
  for (const CaseRef& test : problem.cases) names.insert(test->name);
  for (const CaseRef& test : other.cases) {
    const std::string name =
        names.contains(prefix + test->name) ? "../" + prefix + test->name : prefix + test->name;
    problem.cases.push_back(problem.root.cases.emplace_back(
        make_case({name, test->input, test->answer, "", problem.settings})));
  }
  append(problem.unused, other.unused);
}

// Solutions may share a folder of cases, as tests/A_1.in and tests/B/1.in do.
void leave_others_cases(Problem& problem, const std::string& stem, const Owners& owners) {
  const auto is_own = [&](const CaseRef& test) { return owner_of(test->name, owners) == stem; };
  if (problem.is_package || std::ranges::none_of(problem.cases, is_own)) return;
  Words left;
  std::erase_if(problem.cases, [&](const CaseRef& test) {
    if (is_own(test) || owner_of(test->name, owners).empty()) return false;
    left.push_back(test->name);
    return true;
  });
  problem.root.cases = problem.cases;
  problem.note_unused("not judged, because the name is another source's; --cases takes them all",
                      left, Unused::Kind::remark);
}

Problem load_case_files_near(const fs::path& source, const fs::path& cache) {
  const Paths entries = list_folder(source.parent_path());
  Owners owners{source.stem().string()};
  for (const fs::path& file : entries) {
    if (is_source_name(file) && !is_header_name(file)) owners.insert(file.stem());
  }
  Problem beside = load_cases_beside(source, entries, owners);
  std::optional<Problem> problem;
  for (const char* name : {"test", "tests"}) {
    if (!fs::is_directory(source.parent_path() / name)) continue;
    Problem found = load_problem(source.parent_path() / name, cache);
    leave_others_cases(found, source.stem(), owners);
    if (problem) {
      take_cases(*problem, found, found.name + '/');
    } else if (!found.cases.empty()) {
      problem = std::move(found);
    } else {
      for (const Unused& gap : filtered(found.unused, &Unused::is_gap)) {
        beside.note_unused(fmt::format("in {}/: {}", name, gap.message), gap.kind);
      }
    }
  }
  if (!problem) return beside;
  // What is saved for one source must not reach the others that share the folder of cases.
  if (!beside.cases.empty() || owners.size() > 1) {
    problem->save.cases = problem->save.samples = beside.save.cases;
  }
  for (const auto record : {&SavePaths::options, &SavePaths::shape}) {
    if (fs::exists(beside.save.*record) ||
        (!fs::exists(problem->save.*record) && owners.size() > 1)) {
      problem->save.*record = beside.save.*record;
    }
  }
  take_cases(*problem, beside, "");
  return std::move(*problem);
}

}  // namespace

void keep_records_in(Problem& problem, const std::string& prefix) {
  problem.save.options = prefix + options_file_name;
  problem.save.shape = prefix + "judge.shape";
  problem.save.best_scores = problem.folder / "best_scores.yaml";
}

Problem load_nearby_cases(const fs::path& source, const fs::path& cache) {
  Problem problem = load_case_files_near(source, cache);
  add_cph_cases(problem, source, cache);
  for (const char* folder : {"", "test", "tests"}) {
    const fs::path options = source.parent_path() / folder / options_file_name;
    if (options == problem.save.options || !fs::exists(options)) continue;
    problem.note_unused(shown_path(options) + " is not applied, " +
                        (fs::exists(problem.save.options)
                             ? "because " + shown_path(problem.save.options) + " is"
                             : "unless --cases names its folder"));
  }
  return problem;
}

}  // namespace judge
