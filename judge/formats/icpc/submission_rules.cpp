#include "formats/icpc/package_source.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>

#include "base/error.hpp"

namespace judge {
namespace {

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
    const std::string choices =
        replace_all(text.substr(start + 1, close - start - 1), ",", "\n") + '\n';
    for (const std::string_view choice : split_lines(choices)) {
      open.push_back(text.substr(0, start) + std::string(trim(choice)) + text.substr(close + 1));
    }
    if (done.size() + open.size() > most) {
      throw Error("the braces of " + shortened(pattern, 80) + " stand for more than 10000 names");
    }
  }
  std::ranges::reverse(done);
  return done;
}

constexpr std::array constraint_keys{"permitted", "required", "score", "message",
                                     "use_for_time_limit"};
constexpr std::array stated_verdicts{Verdict::AC, Verdict::WA, Verdict::TLE, Verdict::RTE};

bool is_constraint(const std::string& key) {
  return std::ranges::find(constraint_keys, key) != constraint_keys.end();
}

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

}  // namespace

SubmissionRules::SubmissionRules(PackageSource& package)
    : problem_(package.problem),
      yaml_(package.read_yaml(problem_.folder / "submissions/submissions.yaml")) {}

void SubmissionRules::apply_to(Submission& submission, std::optional<Expectation> own) {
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

void SubmissionRules::name_unmatched() const {
  for (const auto& entry : yaml_.root()) {
    if (matched_.contains(entry.first.Scalar())) continue;
    problem_.note_unused(
        yaml_.place(entry.first) + ": no submission matches " + entry.first.Scalar(),
        Unused::Kind::remark_in_verify);
  }
}

Expectation SubmissionRules::read_expectation(const YAML::Node& rule, Expectation expected) const {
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
void SubmissionRules::read_scopes(const YAML::Node& rule, Submission& submission) const {
  for (const auto& entry : rule) {
    const std::string& key = entry.first.Scalar();
    if (is_constraint(key) ||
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
      if (!is_constraint(inner.first.Scalar())) {
        yaml_.reject(inner.first, "a rule on cases has no key '" + inner.first.Scalar() + "'");
      }
    }
    submission.expectations.push_back(read_expectation(entry.second, scope));
  }
}

void SubmissionRules::check_consistency(const Submission& submission) const {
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

}  // namespace judge
