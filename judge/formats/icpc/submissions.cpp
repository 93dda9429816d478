#include "formats/icpc/package_source.hpp"

#include <fmt/format.h>
#include <array>
#include <set>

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
      if (*known->second) {
        throw Error("{}: a submission may state what it expects only once", place);
      }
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
  for (const std::string& item : split_at(replace_all(tag.value, "_", "-"), ",")) {
    const std::string name(trim(item));
    if (name.empty()) continue;
    if (!known.contains(name)) {
      throw Error("{}: '{}' is no verdict of DOMjudge's", tag.place, name);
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
    if (contains(tagged.overall, by_folder->required[0])) {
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
  // A score takes the place of the folder's verdicts, but not of those that the source states.
  Expectation scored = expected.value_or(Expectation());
  if (!tags.results) scored = {.is_lower_bound = scored.is_lower_bound};
  scored.score = {*score, *score};
  return scored;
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

// {a,b}c is ac and bc.
Words expand_braces(const std::string& pattern) {
  constexpr std::size_t most = 10'000;
  Words done;
  for (Words open{pattern}; !open.empty();) {
    const std::string text = std::move(open.back());
    open.pop_back();
    const std::size_t close = text.find('}');
    const std::size_t start = close == std::string::npos ? close : text.rfind('{', close);
    if (start == std::string::npos) {
      done.push_back(text);
      continue;
    }
    for (const std::string& choice : split_at(text.substr(start + 1, close - start - 1), ",")) {
      open.push_back(text.substr(0, start) + std::string(trim(choice)) + text.substr(close + 1));
    }
    if (done.size() + open.size() > most) {
      throw Error("the braces of {} stand for more than 10000 names", shortened(pattern, 80));
    }
  }
  std::ranges::reverse(done);
  return done;
}

constexpr std::array constraint_keys{"permitted", "required", "score", "message",
                                     "use_for_time_limit"};
constexpr std::array stated_verdicts{Verdict::AC, Verdict::WA, Verdict::TLE, Verdict::RTE};

std::vector<Verdict> read_verdicts(const YamlFile& yaml, const YAML::Node& node) {
  std::vector<Verdict> verdicts;
  for (const std::string& word : yaml.words(node)) {
    const auto* found =
        std::ranges::find(stated_verdicts, word, [](Verdict verdict) { return name_of(verdict); });
    if (found == stated_verdicts.end()) {
      yaml.reject(node, "'" + word + "' is not one of AC, WA, TLE and RTE");
    }
    verdicts.push_back(*found);
  }
  if (verdicts.empty()) yaml.reject(node, "expected at least one verdict");
  return verdicts;
}

// submissions/submissions.yaml: globs on submissions, each with what those must get.
class SubmissionRules {
 public:
  explicit SubmissionRules(PackageSource& package)
      : problem_(package.problem),
        yaml_(package.read_yaml(problem_.folder / "submissions/submissions.yaml")) {}

  // Gives it every rule that matches. `own` is its folder's, which a rule on just that folder
  // changes key by key.
  void apply_to(Submission& submission, std::optional<Expectation> own) {
    for (const auto& entry : yaml_.root()) {
      const std::string& glob = entry.first.Scalar();
      const YAML::Node& rule = entry.second;
      if (!Expectation{.scope = expand_braces(glob)}.covers(submission.name)) continue;
      matched_.insert(glob);
      if (rule.IsNull()) continue;
      if (!rule.IsMap()) yaml_.reject(entry.first, "expected keys such as permitted and required");
      if (rule["language"]) submission.program.language = yaml_.scalar(rule["language"]);
      if (rule["entrypoint"]) submission.program.entry = yaml_.scalar(rule["entrypoint"]);
      const bool constrains = std::ranges::any_of(
          constraint_keys, [&](const char* key) { return rule[key].IsDefined(); });
      if (constrains && own && submission.name.starts_with(glob + '/')) {
        own = read_expectation(rule, *own);
      } else if (constrains) {
        submission.expectations.push_back(read_expectation(rule, {}));
      }
      read_scopes(rule, submission);
    }
    // A folder that the newer format does not define means what submissions.yaml says, if anything.
    if (own && (!own->is_partial || own->needs_acceptance || submission.expectations.empty())) {
      submission.expectations.insert(submission.expectations.begin(), *own);
    }
    check_consistency(submission);
  }

  void name_unmatched() const {
    for (const auto& entry : yaml_.root()) {
      if (matched_.contains(entry.first.Scalar())) continue;
      problem_.note_unused(
          yaml_.place(entry.first) + ": no submission matches " + entry.first.Scalar(),
          Unused::Kind::remark_in_verify);
    }
  }

 private:
  Expectation read_expectation(const YAML::Node& rule, Expectation expected) const {
    if (rule["permitted"]) expected.permitted = read_verdicts(yaml_, rule["permitted"]);
    if (rule["required"]) expected.required = read_verdicts(yaml_, rule["required"]);
    if (rule["message"]) expected.message = yaml_.scalar(rule["message"]);
    if (const YAML::Node score = rule["score"]) {
      if (!problem_.is_scored) yaml_.reject(score, "a score needs 'type: scoring'");
      if (score.IsSequence() && score.size() != 2) {
        yaml_.reject(score, "a score is a number, or a list of two");
      }
      expected.score = {yaml_.number(score.IsSequence() ? score[0] : score),
                        yaml_.number(score.IsSequence() ? score[1] : score)};
    }
    using enum Verdict;
    const YAML::Node node = rule["use_for_time_limit"];
    const std::string use = node ? lowercase(yaml_.scalar(node)) : "true";
    if (!is_one_of(use, {"true", "false", "lower", "upper"})) {
      yaml_.reject(node, "use_for_time_limit must be true, false, lower or upper");
    }
    if (use == "lower" && expected.permitted.empty()) expected.permitted = {AC, WA, RTE};
    if (use == "lower") std::erase(expected.permitted, TLE);
    if (use == "upper") expected.required = {TLE};
    expected = expected.with_usual_bounds();
    if (use == "false") expected.is_lower_bound = expected.is_upper_bound = false;
    return expected;
  }

  // Every other key is a glob on cases.
  void read_scopes(const YAML::Node& rule, Submission& submission) const {
    for (const auto& entry : rule) {
      const std::string& key = entry.first.Scalar();
      if (contains(constraint_keys, key) ||
          is_one_of(key, {"language", "entrypoint", "authors", "model_solution"})) {
        continue;
      }
      const Expectation scope{.scope = expand_braces(key)};
      if (std::ranges::none_of(problem_.cases,
                               [&](const CaseRef& test) { return scope.covers(test->name); })) {
        problem_.note_unused(
            yaml_.place(entry.first) + ": " + key + " is no key, and matches no case",
            Unused::Kind::gap_in_verify);
        continue;
      }
      if (!entry.second.IsMap()) {
        yaml_.reject(entry.first, "expected keys such as permitted and required");
      }
      for (const auto& inner : entry.second) {
        if (!contains(constraint_keys, inner.first.Scalar())) {
          yaml_.reject(inner.first, "a rule on cases has no key '" + inner.first.Scalar() + "'");
        }
      }
      submission.expectations.push_back(read_expectation(entry.second, scope));
    }
  }

  void check_consistency(const Submission& submission) const {
    if (submission.expectations.size() < 2) return;
    for (const CaseRef& test : problem_.cases) {
      const auto is_possible = [&](Verdict verdict) {
        return std::ranges::all_of(submission.expectations, [&](const Expectation& expected) {
          return !expected.covers(test->name) || expected.permits(verdict);
        });
      };
      if (std::ranges::any_of(stated_verdicts, is_possible)) continue;
      problem_.note_unused(fmt::format("submissions.yaml permits {} no verdict at all on {}",
                                       submission.name, test->name),
                           Unused::Kind::remark_in_verify);
      return;
    }
  }

  Problem& problem_;
  YamlFile yaml_;
  std::set<std::string> matched_;
};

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
