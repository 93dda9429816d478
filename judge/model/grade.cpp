#include "model/grade.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>

namespace judge {
namespace {

using ResultIndex = std::unordered_map<const TestCase*, const CaseResult*>;

struct Graded {
  GroupResult result;
  const CaseResult* decisive = nullptr;  // The case that gives the verdict.
};

// Lower is more decisive. Results lie in one array, so their addresses give their order.
std::pair<int, const CaseResult*> precedence(const CaseResult* result) {
  if (is_failure(result->verdict)) return {result->verdict == Verdict::JE ? 0 : 1, result};
  return {result->verdict == Verdict::RAN ? 2 : 3, result};
}

Graded grade_group(const Group& group, const ResultIndex& index) {
  Graded graded{{group.name}};
  std::vector<double> scores;
  const auto add = [&](const CaseResult* decisive, std::optional<double> score) {
    if (graded.decisive == nullptr || precedence(decisive) < precedence(graded.decisive)) {
      graded.decisive = decisive;
    }
    scores.push_back(score.value_or(0));
    if (score) graded.result.score = 0;
  };
  for (const CaseRef& test : group.cases) {
    if (const auto found = index.find(test.get()); found != index.end()) {
      add(found->second, found->second->score);
    }
  }
  for (const Group& child : group.groups) {
    if (Graded below = grade_group(child, index); below.decisive != nullptr) {
      add(below.decisive, graded.result.groups.emplace_back(std::move(below.result)).score);
    }
  }
  if (graded.decisive != nullptr) graded.result.verdict = graded.decisive->verdict;
  if (graded.result.score) {
    graded.result.score = group.rule.scores == GradingRule::Scores::min
                              ? std::ranges::min(scores)
                              : std::accumulate(scores.begin(), scores.end(), 0.0);
  }
  return graded;
}

}  // namespace

GroupResult grade(const Group& group, std::span<const CaseResult> results) {
  ResultIndex index;
  for (const CaseResult& result : results) index[result.test.get()] = &result;
  return grade_group(group, index).result;
}

}  // namespace judge
