#include "formats/icpc/package_source.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "formats/icpc/submission_rules.hpp"
#include "formats/programs.hpp"

namespace judge {
namespace {

constexpr std::string_view results_tag = "@expected_results@: ";
constexpr std::string_view score_tag = "@expected_score@: ";
constexpr std::string_view grades_tag = "@expected_grades@";

struct Tag {
  std::string value;
  std::string place;
};

std::optional<Tag> find_tag(const fs::path& program, std::string_view label) {
  std::optional<Tag> tag;
  for (const std::string& file : files_of(program)) {
    const std::string text = lowercase(read_start(file, max_text_bytes));
    for (std::size_t at = 0; (at = text.find(label, at)) != std::string::npos; at += label.size()) {
      const std::string place =
          fmt::format("{}:{}", shown_path(file),
                      std::ranges::count(std::string_view(text).substr(0, at), '\n') + 1);
      if (tag) throw Error(place + ": a submission may state what it expects only once");
      tag = {text.substr(at + label.size(), text.find('\n', at) - at - label.size()), place};
    }
  }
  return tag;
}

std::vector<Verdict> verdicts_of(const Tag& tag) {
  using enum Verdict;
  const std::map<std::string, Verdict> known{
      {"correct", AC},       {"accepted", AC},        {"wrong-answer", WA},
      {"no-output", WA},     {"timelimit", TLE},      {"time-limit-exceeded", TLE},
      {"run-error", RTE},    {"run-time-error", RTE}, {"memory-limit", MLE},
      {"output-limit", OLE}, {"compiler-error", CE}};
  std::vector<Verdict> verdicts;
  const std::string list =
      replace_all(replace_all(tag.value.substr(0, tag.value.find("*/")), "_", "-"), ",", "\n");
  for (const std::string_view item : split_lines(list)) {
    const std::string name(trim(item));
    if (name.empty()) continue;
    if (!known.contains(name)) {
      throw Error(tag.place + ": '" + name + "' is no verdict of DOMjudge's");
    }
    verdicts.push_back(known.at(name));
  }
  return verdicts;
}

// As DOMjudge does, a tag that lists the folder's verdict is narrowed to it.
Expectation tagged_expectation(Problem& problem, const Tag& tag,
                               const std::optional<Expectation>& by_folder) {
  Expectation tagged{.overall = verdicts_of(tag)};
  if (by_folder && by_folder->required.size() == 1) {
    if (std::ranges::count(tagged.overall, by_folder->required[0]) > 0) {
      tagged.overall = by_folder->required;
    } else {
      problem.remark(tag.place +
                     ": the tag does not list the folder's verdict, and takes its place");
    }
  }
  if (tagged.overall == std::vector{Verdict::AC}) return *folder_expectation("accepted", true);
  tagged.is_upper_bound = tagged.overall == std::vector{Verdict::TLE};
  return tagged;
}

std::optional<Expectation> own_expectation(PackageSource& package, const Submission& submission,
                                           const std::string& folder) {
  std::optional<Expectation> expected = folder_expectation(folder, package.is_legacy);
  if (folder == "partially_accepted" && package.problem.is_scored) {
    expected = {.is_partial = true, .needs_acceptance = package.is_legacy};
  }
  if (const auto tag = find_tag(submission.source, results_tag)) {
    expected = tagged_expectation(package.problem, *tag, expected);
  }
  const std::optional<Tag> tag = find_tag(submission.source, score_tag);
  if (!tag) return expected;
  const std::optional<double> score =
      parse_number<double>(trim(tag->value.substr(0, tag->value.find("*/"))));
  if (!score) return tagged_expectation(package.problem, *tag, expected);
  return Expectation{.score = {{*score, *score}},
                     .is_lower_bound = expected && expected->is_lower_bound};
}

// Such as `@EXPECTED_GRADES@ AC AC TLE`: a verdict for each subtask, in order.
void expect_grades(Problem& problem, Submission& submission) {
  const std::optional<Tag> tag = find_tag(submission.source, grades_tag);
  if (!tag) return;
  using enum Verdict;
  constexpr std::array known{AC, WA, TLE, RTE, MLE, OLE};
  std::vector<Verdict> grades;
  for (const std::string_view word : identifiers_in(tag->value)) {
    const auto* grade =
        std::ranges::find(known, word, [](Verdict verdict) { return lowercase(name_of(verdict)); });
    if (grade == known.end()) break;
    grades.push_back(*grade);
  }
  const Words subtasks = problem.subtasks();
  if (grades.size() != subtasks.size()) {
    problem.note_unused(
        fmt::format("{}: the tag has {}, and the problem {}", tag->place,
                    counted(grades.size(), "verdict"), counted(subtasks.size(), "subtask")),
        Unused::Kind::fault);
    return;
  }
  for (std::size_t index = 0; index < grades.size(); ++index) {
    submission.expectations.push_back(
        {.overall = {grades[index]}, .scope = {"secret/" + subtasks[index]}});
  }
}

// A misspelt tag, or another tool's, is a promise that nobody would check.
void name_unread_tags(Problem& problem, const Submission& submission) {
  for (const std::string& file : files_of(submission.source)) {
    const std::string text = lowercase(read_start(file, max_text_bytes));
    for (std::size_t at = 0; (at = text.find("@expected_", at)) != std::string::npos; ++at) {
      const std::string_view rest = std::string_view(text).substr(at);
      if (rest.starts_with(results_tag) || rest.starts_with(score_tag) ||
          rest.starts_with(grades_tag)) {
        continue;
      }
      problem.note_unused(fmt::format("{}: the tag '{}' is not understood", shown_path(file),
                                      shortened(rest.substr(0, rest.find('\n')), 40)),
                          Unused::Kind::gap_in_verify);
    }
  }
}

}  // namespace

std::optional<Expectation> folder_expectation(const std::string& folder, bool legacy) {
  using enum Verdict;
  const std::map<std::string, Expectation> meanings{
      {"accepted", {{AC}, {AC}}},
      {"wrong_answer", {{AC, WA}, {WA}}},
      {"time_limit_exceeded",
       legacy ? Expectation{{AC, WA, TLE}, {TLE}} : Expectation{{AC, TLE}, {TLE}}},
      {"run_time_error", legacy ? Expectation{{}, {RTE}} : Expectation{{AC, RTE}, {RTE}}},
      {"rejected", {{}, {WA, TLE, RTE}}},
      {"brute_force", {{AC, TLE, RTE}, {TLE, RTE}}}};
  if (!meanings.contains(folder)) return std::nullopt;
  Expectation meaning = meanings.at(folder).with_usual_bounds();
  if (legacy) meaning.is_lower_bound = folder == "accepted";
  meaning.whole_verdict_suffices = legacy && folder != "accepted";
  return meaning;
}

void read_submissions(PackageSource& package) {
  Problem& problem = package.problem;
  SubmissionRules rules(package);
  Words unconstrained;
  // BAPCtools leaves constants in submissions as they are, though the format fills them in.
  const bool fills_in_constants = !fs::exists(problem.folder / "generators/generators.yaml");
  for (const fs::path& folder : list_folder(problem.folder / "submissions")) {
    for (const fs::path& source : submissions_in(folder)) {
      if (package.ignores(source)) continue;
      Submission submission{folder.filename() / source.filename(), source,
                            fills_in_constants ? package.program(source) : ProgramSpec{source}};
      rules.apply_to(submission, own_expectation(package, submission, folder.filename()));
      expect_grades(problem, submission);
      name_unread_tags(problem, submission);
      if (submission.expectations.empty() && package.is_legacy) {
        submission.skip_reason = "the legacy format gives its folder no verdict";
      }
      if (submission.expectations.empty()) unconstrained.push_back(submission.name);
      problem.submissions.push_back(std::move(submission));
    }
  }
  rules.name_unmatched();
  if (!package.is_legacy) {
    problem.note_unused("neither its folder nor submissions.yaml says what it should get",
                        unconstrained, Unused::Kind::gap_in_verify);
  }
}

}  // namespace judge
