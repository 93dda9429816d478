#include "model/result.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <numeric>
#include <unordered_map>

namespace judge {
namespace {

// A case or a group, as the group above it sees it.
struct AggregatedPart : GroupResult {
  const CaseResult* decisive = nullptr;  // The case that gives the verdict, if any was judged.
  bool is_group = false;
};

// Lower is more decisive. Results lie in one array, so their addresses give their order.
auto precedence(const AggregatedPart& part, AggregationRule::Verdicts rule) {
  using enum Verdict;
  constexpr std::array worst_first{JE, RTE, MLE, TLE, OLE, WA, RAN, AC};
  const Verdict verdict = part.verdict;
  const bool is_ranked =
      rule == AggregationRule::Verdicts::worst_error || !is_failure(verdict) || verdict == JE;
  return std::pair(std::ranges::find(worst_first, is_ranked ? verdict : WA), part.decisive);
}

constexpr auto carries_score = [](const auto& result) { return result.score.has_value(); };

bool passes_in_full(const GroupResult& result) {
  return result.verdict == Verdict::AC &&
         (!result.score || !result.max_score || result.has_full_score());
}

// Rounding makes three thirds of 100 add up to 100.
double rounded(double score) {
  return std::round(score * 1e9) / 1e9;
}

double combined_score(const AggregationRule& rule, const std::vector<AggregatedPart>& parts) {
  const auto scores = mapped(parts, [](const GroupResult& part) { return part.score.value_or(0); });
  const double sum = std::accumulate(scores.begin(), scores.end(), 0.0);
  switch (rule.scores) {
    case AggregationRule::Scores::min:
      return std::ranges::min(scores);
    case AggregationRule::Scores::max:
      return std::ranges::max(scores);
    case AggregationRule::Scores::average:
      return sum / static_cast<double>(scores.size());
    case AggregationRule::Scores::all_or_nothing:
      return std::ranges::all_of(parts, passes_in_full) ? rule.max_score.value_or(sum) : 0;
    default:
      return sum;
  }
}

class Aggregation {
 public:
  Aggregation(const Group& root, std::span<const CaseResult> results, const GroupScorer& scorer)
      : root_(root),
        group_scorer_(scorer),
        is_scored_(std::ranges::any_of(results, carries_score)) {
    for (const CaseResult& result : results) results_[result.test.get()] = &result;
  }

  // Each group is aggregated once, though others may require it.
  const AggregatedPart& total(const Group& group) {
    const auto [entry, is_new] = totals_.try_emplace(&group);
    if (is_new) entry->second = aggregate_group(group);
    return entry->second;
  }

 private:
  AggregatedPart part_of(const TestCase& test) const {
    const auto found = results_.find(&test);
    if (found == results_.end()) return {{.name = test.name, .is_complete = false}};
    const CaseResult& result = *found->second;
    const bool is_bounded = test.scoring && test.scoring->is_bounded;
    return {{.name = test.name,
             .verdict = result.verdict,
             .score = result.score,
             .max_score = is_bounded ? std::optional(test.scoring->accepted) : std::nullopt,
             .passed = result.verdict == Verdict::AC ? 1U : 0U,
             .judged = 1,
             .slowest_ms = result.usage.cpu_ms,
             .lowest_share = result.verdict == Verdict::AC ? result.share.value_or(1) : 0},
            &result};
  }

  AggregatedPart aggregate_group(const Group& group) {
    std::vector<AggregatedPart> parts;
    for (const CaseRef& test : group.cases) parts.push_back(part_of(*test));
    for (const Group& below : group.groups) parts.push_back(total(below));
    std::erase_if(parts, [](const AggregatedPart& part) {
      return part.decisive == nullptr && part.is_complete;
    });
    AggregatedPart whole{{.name = group.name, .max_score = group.rule.max_score}, nullptr, true};
    for (const AggregatedPart& part : parts) {
      whole.passed += part.passed;
      whole.judged += part.judged;
      whole.slowest_ms = std::max(whole.slowest_ms, part.slowest_ms);
      whole.lowest_share = std::min(whole.lowest_share, part.lowest_share);
      if (part.is_group && part.decisive != nullptr) whole.groups.push_back(part);
    }
    const auto judge_error = std::ranges::find(parts, Verdict::JE, &GroupResult::verdict);
    if (judge_error != parts.end()) {
      whole.verdict = Verdict::JE;
      whole.decisive = judge_error->decisive;
      return whole;
    }
    keep_those_that_count(group.rule, parts);
    whole.is_complete = std::ranges::all_of(parts, &GroupResult::is_complete);
    std::erase_if(parts, [](const AggregatedPart& part) { return part.decisive == nullptr; });
    if (parts.empty()) return whole;
    combine(group.rule, parts, whole);
    apply_requirements(group.rule, whole);
    if (group.rule.scores == AggregationRule::Scores::lowest_share && whole.score) {
      whole.score = rounded(group.rule.max_score.value_or(0) * whole.lowest_share);
    }
    if (!whole.is_complete) whole.score.reset();
    check_range(group.rule, whole);
    return whole;
  }

  static void keep_those_that_count(const AggregationRule& rule,
                                    std::vector<AggregatedPart>& parts) {
    if (rule.stops_at_failure) {
      std::ranges::sort(parts, {}, &GroupResult::name);
      const auto failure = std::ranges::find_if(parts, is_failure, &GroupResult::verdict);
      if (failure != parts.end()) parts.erase(failure + 1, parts.end());
    }
    const auto is_sample = [](const AggregatedPart& part) { return part.name == "sample"; };
    const auto counts_instead = [&](const AggregatedPart& part) {
      return !is_sample(part) && part.decisive != nullptr;
    };
    if (rule.ignores_sample && std::ranges::any_of(parts, counts_instead)) {
      std::erase_if(parts, is_sample);
    }
  }

  void combine(const AggregationRule& rule, const std::vector<AggregatedPart>& parts,
               AggregatedPart& result) const {
    const AggregatedPart& decisive = *std::ranges::min_element(
        parts, {}, [&](const AggregatedPart& part) { return precedence(part, rule.verdicts); });
    result.decisive = decisive.decisive;
    result.verdict = decisive.verdict;
    if (rule.scorer_arguments && result.is_complete) {
      const auto as_ruling = [](const GroupResult& part) {
        return Ruling{part.verdict, "", part.score};
      };
      const Ruling ruling = group_scorer_(*rule.scorer_arguments, mapped(parts, as_ruling));
      result.verdict = ruling.verdict;
      result.message = ruling.message;
      if (is_scored_) result.score = ruling.score;
      return;
    }
    const bool has_accepted = contains(parts, Verdict::AC, &GroupResult::verdict);
    const bool forgives = rule.verdicts == AggregationRule::Verdicts::always_accept ||
                          (rule.accepts_if_any && has_accepted);
    if (forgives && is_failure(result.verdict)) result.verdict = Verdict::AC;
    if (std::ranges::any_of(parts, carries_score)) {
      result.score = rounded(combined_score(rule, parts));
    }
  }

  void apply_requirements(const AggregationRule& rule, GroupResult& result) {
    for (const std::string& name : rule.required_groups) {
      const GroupResult& required = total(*root_.find(name));
      result.is_complete = result.is_complete && required.is_complete;
      const bool is_partial = required.lowest_share > 0 && required.lowest_share < 1;
      if (!required.is_complete || (passes_in_full(required) && !is_partial) ||
          (required.judged == 0 && required.message.empty())) {
        continue;
      }
      if (rule.scores == AggregationRule::Scores::lowest_share && is_partial) {
        if (required.lowest_share < result.lowest_share) result.message = "capped by " + name;
        result.lowest_share = std::min(result.lowest_share, required.lowest_share);
        continue;
      }
      result.score = result.lowest_share = 0;
      result.message = "it needs " + name;
      if (!is_failure(result.verdict)) {
        result.verdict = is_failure(required.verdict) ? required.verdict : Verdict::WA;
      }
    }
  }

  static void check_range(const AggregationRule& rule, GroupResult& result) {
    if (!result.score) return;
    const double score = *result.score;
    const bool is_too_low = result.verdict == Verdict::AC && score < rule.min_score.value_or(score);
    if (!is_too_low && score <= rule.max_score.value_or(score) + 1e-6) return;
    result.verdict = Verdict::JE;
    result.message = fmt::format("the score {} is {} than the group allows", score,
                                 is_too_low ? "lower" : "higher");
  }

  const Group& root_;
  const GroupScorer& group_scorer_;
  bool is_scored_;
  std::unordered_map<const TestCase*, const CaseResult*> results_;
  std::map<const Group*, AggregatedPart> totals_;
};

}  // namespace

GroupResult aggregate(const Group& group, std::span<const CaseResult> results,
                      const GroupScorer& scorer) {
  return Aggregation(group, results, scorer).total(group);
}

void aggregate_run(RunResult& run, const Group& root, const GroupScorer& scorer) {
  if (run.compile_error) {
    if (run.is_scored && !run.minimises) {
      run.total = {.score = 0, .max_score = root.rule.max_score};
    }
    return;
  }
  if (std::ranges::any_of(run.cases, carries_score)) run.is_scored = true;
  run.total = aggregate(root, run.cases, scorer);
  if (run.needs_every_score && run.first_failure() != nullptr) run.total.score.reset();
}

}  // namespace judge
