#include "formats/icpc/package_source.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>

#include "base/error.hpp"
#include "formats/programs.hpp"

namespace judge {
namespace {

// A line such as `@EXPECTED_RESULTS@: WRONG-ANSWER` in a submission's source, in lower case.
struct Tag {
  std::string value;  // What follows the label, up to the end of the line or of the comment.
  std::string place;
};

struct Tags {
  std::optional<Tag> results;
  std::optional<Tag> score;
  std::optional<Tag> subtasks;
};

// A misspelt tag, or another tool's, is a promise that nobody would check, and so it is named.
Tags read_tags(Problem& problem, const fs::path& program) {
  Tags tags;
  const std::array<std::pair<std::string_view, std::optional<Tag>*>, 3> labels{
      {{"@expected_results@: ", &tags.results},
       {"@expected_score@: ", &tags.score},
       {"@expected_grades@", &tags.subtasks}}};
  for (const std::string& file : files_of(program)) {
    const std::string text = lowercase(read_start(file, max_text_bytes));
    for (std::size_t at = 0; (at = text.find("@expected_", at)) != std::string::npos; ++at) {
      const std::string_view line = std::string_view(text).substr(at, text.find('\n', at) - at);
      const auto* known = std::ranges::find_if(
          labels, [&](const auto& each) { return line.starts_with(each.first); });
      if (known == labels.end()) {
        problem.note_unused(fmt::format("{}: the tag '{}' is not understood", shown_path(file),
                                        shortened(line, 40)),
                            Unused::Kind::gap_in_verify);
        continue;
      }
      const auto number = std::ranges::count(std::string_view(text).substr(0, at), '\n') + 1;
      const std::string place = fmt::format("{}:{}", shown_path(file), number);
      if (*known->second) throw Error(place + ": a submission may state what it expects only once");
      const std::string_view value = line.substr(known->first.size());
      *known->second = {std::string(value.substr(0, value.find("*/"))), place};
    }
  }
  return tags;
}

std::vector<Verdict> verdicts_of(const Tag& tag) {
  using enum Verdict;
  const std::map<std::string, Verdict> known{
      {"correct", AC},       {"accepted", AC},        {"wrong-answer", WA},
      {"no-output", WA},     {"timelimit", TLE},      {"time-limit-exceeded", TLE},
      {"run-error", RTE},    {"run-time-error", RTE}, {"memory-limit", MLE},
      {"output-limit", OLE}, {"compiler-error", CE}};
  std::vector<Verdict> verdicts;
  const std::string list = replace_all(replace_all(tag.value, "_", "-"), ",", "\n");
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

std::optional<Expectation> own_expectation(PackageSource& package, const Tags& tags,
                                           const std::string& folder) {
  std::optional<Expectation> expected = folder_expectation(folder, package.is_legacy);
  if (folder == "partially_accepted" && package.problem.is_scored) {
    expected = {.is_partial = true, .needs_acceptance = package.is_legacy};
  }
  if (tags.results) expected = tagged_expectation(package.problem, *tags.results, expected);
  if (!tags.score) return expected;
  const std::optional<double> score = parse_number<double>(trim(tags.score->value));
  if (!score) return tagged_expectation(package.problem, *tags.score, expected);
  return Expectation{.score = {{*score, *score}},
                     .is_lower_bound = expected && expected->is_lower_bound};
}

// Such as `@EXPECTED_GRADES@ AC AC TLE`: a verdict for each subtask, in order.
void expect_subtask_verdicts(Problem& problem, const Tag& tag, Submission& submission) {
  using enum Verdict;
  constexpr std::array known{AC, WA, TLE, RTE, MLE, OLE};
  std::vector<Verdict> verdicts;
  for (const std::string_view word : identifiers_in(tag.value)) {
    const auto* named =
        std::ranges::find(known, word, [](Verdict verdict) { return lowercase(name_of(verdict)); });
    if (named == known.end()) break;
    verdicts.push_back(*named);
  }
  const Words subtasks = problem.subtasks();
  if (verdicts.size() != subtasks.size()) {
    problem.note_unused(
        fmt::format("{}: the tag has {}, and the problem {}", tag.place,
                    counted(verdicts.size(), "verdict"), counted(subtasks.size(), "subtask")),
        Unused::Kind::fault);
    return;
  }
  for (std::size_t index = 0; index < verdicts.size(); ++index) {
    submission.expectations.push_back(
        {.overall = {verdicts[index]}, .scope = {"secret/" + subtasks[index]}});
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
    for (const ProgramSpec& found : submissions_in(folder)) {
      const fs::path& source = found.source;
      if (package.ignores(source)) continue;
      Submission submission{folder.filename() / source.filename(), source,
                            fills_in_constants ? package.program(source) : ProgramSpec{source}};
      const Tags tags = read_tags(problem, source);
      rules.apply_to(submission, own_expectation(package, tags, folder.filename()));
      if (tags.subtasks) expect_subtask_verdicts(problem, *tags.subtasks, submission);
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
