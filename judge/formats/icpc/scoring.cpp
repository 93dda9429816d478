#include "formats/icpc/package_source.hpp"

#include <fmt/format.h>
#include <array>
#include <cmath>
#include <iterator>
#include <span>
#include <utility>

#include "base/error.hpp"
#include "base/units.hpp"

namespace judge {
namespace {

using Given = CaseScoring::Given;
using Scores = AggregationRule::Scores;

constexpr std::array legacy_keys{"on_reject",    "grading",      "grader_flags",
                                 "accept_score", "reject_score", "range"};
constexpr std::array modern_keys{"max_score", "score_aggregation", "require_pass", "scoring"};

void note_keys(Problem& problem, const GroupFiles& files, std::span<const char* const> keys,
               const char* reason) {
  for (const auto& [name, yaml] : files) {
    for (const char* key : keys) {
      if (yaml.has(key)) {
        problem.note_unused(
            fmt::format("{}: {} is not used {}", yaml.place(yaml.find(key)), key, reason));
      }
    }
  }
}

class LegacyAggregation {
 public:
  LegacyAggregation(PackageSource& package, const GroupFiles& files)
      : package_(package), problem_(package.problem), files_(files) {
    note_keys(problem_, files, modern_keys, "with the legacy format's grading");
    if (!problem_.is_scored) {
      note_keys(problem_, files, std::array{"accept_score", "reject_score", "range"},
                "without 'type: scoring'");
    }
  }

  void read(Group& group) {
    AggregationRule& rule = group.rule;
    rule.verdicts = AggregationRule::Verdicts::worst_error;
    rule.stops_at_failure = choice(group, "on_reject", {"break", "continue"}) == "break";
    const auto [yaml, flags] = inherited(group, "grader_flags");
    if (choice(group, "grading", {"default", "custom"}) == "custom") {
      if (!problem_.group_scorer) {
        throw Error("{} has 'grading: custom', but nothing in graders/", problem_.name);
      }
      rule.scorer_arguments = yaml->words(flags);
    } else {
      for (const std::string& flag : yaml->words(flags)) {
        if (!apply_flag(rule, flag)) {
          yaml->reject(flags, "the default grader has no flag '" + flag + "'");
        }
      }
    }
    if (problem_.is_scored) read_range(group);
    const CaseScoring scoring{.accepted = number(group, "accept_score", 1),
                              .rejected = number(group, "reject_score", 0),
                              .given = given()};
    for (const CaseRef& test : group.cases) {
      if (test->scoring) *test->scoring = scoring;
    }
    for (Group& below : group.groups) read(below);
  }

 private:
  // Each key comes from the nearest group above that has it.
  std::pair<const YamlFile*, YAML::Node> inherited(const Group& group, const char* key) const {
    for (fs::path name = group.name;; name = name.parent_path()) {
      if (const auto file = files_.find(name); file != files_.end() && file->second.has(key)) {
        return {&file->second, file->second.find(key)};
      }
      if (name.empty()) return {&package_.yaml, {}};
    }
  }

  // The first of the choices is the default.
  std::string choice(const Group& group, const char* key, const Words& choices) const {
    const auto [yaml, node] = inherited(group, key);
    if (node.IsNull()) return choices[0];
    if (!contains(choices, yaml->scalar(node))) {
      yaml->reject(node, key + (" must be " + join(choices, " or ")));
    }
    return node.Scalar();
  }

  double number(const Group& group, const char* key, double fallback) const {
    const auto [yaml, node] = inherited(group, key);
    return node.IsNull() ? fallback : yaml->number(node);
  }

  void read_range(Group& group) const {
    const auto [yaml, node] = inherited(group, "range");
    if (node.IsNull()) return;
    const Words ends = yaml->words(node);
    const auto end = [&, &file = *yaml, &range = node](std::size_t index) -> std::optional<double> {
      if (ends.size() == 2 && lowercase(ends[index]).ends_with("inf")) return std::nullopt;
      const std::optional<long double> value =
          ends.size() == 2 ? parse_float(ends[index]) : std::nullopt;
      if (!value) file.reject(range, "range must be two numbers, such as 0 100");
      return static_cast<double>(*value);
    };
    group.rule.min_score = end(0);
    group.rule.max_score = end(1);
  }

  // DOMjudge takes a score without being told to.
  Given given() const {
    if (package_.has_kind("score")) return Given::always;
    const bool is_domjudges = fs::exists(problem_.folder / "domjudge-problem.ini");
    return package_.is_legacy && !is_domjudges ? Given::never : Given::optionally;
  }

  static bool apply_flag(AggregationRule& rule, const std::string& flag) {
    using enum AggregationRule::Verdicts;
    const std::map<std::string, Scores> scores{
        {"sum", Scores::sum}, {"avg", Scores::average}, {"min", Scores::min}, {"max", Scores::max}};
    const std::map<std::string, AggregationRule::Verdicts> verdicts{
        {"worst_error", worst_error},
        {"no_errors", worst_error},
        {"first_error", first_error},
        {"always_accept", always_accept}};
    if (scores.contains(flag)) rule.scores = scores.at(flag);
    if (verdicts.contains(flag)) rule.verdicts = verdicts.at(flag);
    rule.ignores_sample = rule.ignores_sample || flag == "ignore_sample";
    rule.accepts_if_any = rule.accepts_if_any || flag == "accept_if_any_accepted";
    return scores.contains(flag) || verdicts.contains(flag) ||
           is_one_of(flag, {"ignore_sample", "accept_if_any_accepted"});
  }

  PackageSource& package_;
  Problem& problem_;
  const GroupFiles& files_;
};

class ModernAggregation {
 public:
  ModernAggregation(Problem& problem, const GroupFiles& files) : problem_(problem), files_(files) {}

  void read() {
    if (!problem_.is_scored) {
      return note_keys(problem_, files_, modern_keys, "without 'type: scoring'");
    }
    for (const auto& [name, yaml] : files_) {
      const auto is_given = [&file = yaml](const char* key) { return file.has(key); };
      if (!name.starts_with("secret") && std::ranges::any_of(modern_keys, is_given)) {
        problem_.remark(yaml.place(yaml.root()) + ": scores count only in data/secret");
      }
    }
    for (Group& top : problem_.root.groups) {
      if (top.name == "secret") {
        absorb_plain_folders(top);
        read_group(top, 100, "sum");
        problem_.root.rule.max_score = top.rule.max_score;
        continue;
      }
      known_.push_back(top.name);
      take_cases(top, top);
      leave_unscored(top);
    }
    std::ranges::move(ungrouped_, std::back_inserter(problem_.root.groups));
  }

 private:
  // The 2023-07 draft had these keys below `scoring`.
  static YAML::Node either_key(const YamlFile& yaml, const char* key, const char* drafts_key) {
    return yaml.find(yaml.has(key) ? key : drafts_key);
  }

  static void take_cases(Group& group, Group& from) {
    for (Group& below : from.groups) {
      append(group.cases, below.cases);
      take_cases(group, below);
    }
    from.groups.clear();
  }

  // A folder is a group only if it has a test_group.yaml.
  void absorb_plain_folders(Group& group) const {
    Group plain;
    for (Group& below : std::exchange(group.groups, {})) {
      (files_.contains(below.name) ? group : plain).groups.push_back(std::move(below));
    }
    take_cases(group, plain);
    for (Group& below : group.groups) absorb_plain_folders(below);
  }

  static void leave_unscored(const Group& group) {
    for (const CaseRef& test : group.cases) {
      *test->scoring = {.accepted = 0, .given = Given::ignored};
    }
  }

  void read_group(Group& group, std::optional<double> maximum, std::string aggregation) {
    const YamlFile& yaml = files_.contains(group.name) ? files_.at(group.name) : none_;
    AggregationRule& rule = group.rule;
    if (const YAML::Node node = either_key(yaml, "max_score", "scoring.score"); !node.IsNull()) {
      maximum = yaml.scalar(node) == "unbounded" ? std::nullopt : std::optional(yaml.number(node));
      if (maximum < 0 && maximum) yaml.reject(node, "max_score must not be negative");
    }
    const std::map<std::string, Scores> aggregations{
        {"pass-fail", Scores::all_or_nothing}, {"sum", Scores::sum}, {"min", Scores::min}};
    const YAML::Node chosen = either_key(yaml, "score_aggregation", "scoring.aggregation");
    if (!chosen.IsNull()) aggregation = yaml.scalar(chosen);
    if (!aggregations.contains(aggregation)) {
      yaml.reject(chosen, "score_aggregation must be pass-fail, sum or min");
    }
    rule.scores = aggregations.at(aggregation);
    rule.max_score = maximum;
    if (!maximum && rule.scores == Scores::all_or_nothing) {
      yaml.reject(yaml.root(), "a pass-fail group needs a max_score");
    }
    read_requirements(yaml, rule);

    for (Group& below : group.groups) read_group(below, std::nullopt, "pass-fail");
    known_.push_back(group.name);
    if (!group.groups.empty()) return check_parent(group);
    const double share = rule.scores == Scores::sum ? static_cast<double>(group.cases.size()) : 1;
    const Given given = rule.scores == Scores::all_or_nothing ? Given::never : Given::optionally;
    for (const CaseRef& test : group.cases) {
      *test->scoring = {.accepted = maximum.value_or(0) / share,
                        .given = maximum ? given : Given::always,
                        .is_bounded = maximum.has_value(),
                        .may_be_negative = false};
    }
  }

  void read_requirements(const YamlFile& yaml, AggregationRule& rule) const {
    const YAML::Node node = either_key(yaml, "require_pass", "scoring.require_pass");
    for (const std::string& name : yaml.words(node)) {
      if (contains(known_, name)) {
        rule.required_groups.push_back(name);
      } else if (name != "sample") {
        yaml.reject(node, "require_pass must name a group that has cases and comes earlier, and '" +
                              name + "' is none");
      }
    }
  }

  void check_parent(Group& group) {
    double sum = 0;
    for (const Group& below : group.groups) sum += below.rule.max_score.value_or(0);
    if (group.rule.scores == Scores::sum &&
        std::abs(sum - group.rule.max_score.value_or(sum)) > 1e-6) {
      problem_.note_unused(
          fmt::format("the groups in {} are worth {} together, but its max_score is {}", group.name,
                      score_text(sum), score_text(group.rule.max_score.value_or(0))),
          Unused::Kind::fault);
    }
    if (group.cases.empty()) return;
    // Cases beside the groups earn nothing but can fail, as a saved counterexample must be able to.
    Group loose{.name = group.name + "/ungrouped",
                .rule = {.max_score = 0},
                .settings = group.settings,
                .cases = std::exchange(group.cases, {})};
    leave_unscored(loose);
    problem_.remark(counted(loose.cases.size(), "case") + " of " + group.name +
                    " in no group: judged, but worth nothing");
    ungrouped_.push_back(std::move(loose));
  }

  Problem& problem_;
  const GroupFiles& files_;
  YamlFile none_{"", ""};
  Words known_;
  std::vector<Group> ungrouped_;
};

}  // namespace

void read_scoring(PackageSource& package, const GroupFiles& files) {
  const auto has_legacy_key = [](const auto& entry) {
    return std::ranges::any_of(legacy_keys, [&](const char* key) { return entry.second.has(key); });
  };
  // Drafts of the newer format kept the older keys.
  if (package.is_legacy || std::ranges::any_of(files, has_legacy_key)) {
    package.problem.aggregates_as_legacy = true;
    LegacyAggregation(package, files).read(package.problem.root);
  } else {
    ModernAggregation(package.problem, files).read();
  }
  if (package.problem.group_scorer && !package.problem.root.uses_group_scorer()) {
    package.problem.note_unused("graders/ is not used without 'grading: custom'");
  }
}

}  // namespace judge
