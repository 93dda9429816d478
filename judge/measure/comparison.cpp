#include "measure/comparison.hpp"

#include <cmath>

#include "base/error.hpp"
#include "measure/statistics.hpp"

namespace judge {

void compare_scores(const RunResult& before, const RunResult& after, Timing& timing) {
  std::vector<Pair> pairs;
  for (std::size_t i = 0; i < before.cases.size(); ++i) {
    const CaseResult& old = before.cases[i];
    if (!old.score || !after.cases[i].score) {
      throw Error(old.test->name + " has no score to compare; give a --scorer");
    }
    // A failed case has no cost.
    if (!timing.more_is_better && (is_failure(old.verdict) || is_failure(after.cases[i].verdict))) {
      continue;
    }
    const Pair pair = pairs.emplace_back(Pair{*old.score, *after.cases[i].score});
    timing.total = {timing.total.before + pair.before, timing.total.after + pair.after};
    if (pair.after != pair.before) {
      ++((pair.after > pair.before) == timing.more_is_better ? timing.wins : timing.losses);
    }
    const double ratio =
        pair.after == pair.before
            ? 1
            : bounded_ratio(1 + (pair.after - pair.before) / std::abs(pair.before));
    timing.cases.push_back({old.test->name, pair, {ratio, ratio, ratio}});
  }
  if (pairs.size() < 2) {
    throw Error("comparing scores needs two scored cases or more, to tell a change from noise");
  }
  timing.measure = Measure::score;
  timing.pairs = pairs.size();
  timing.ratio = score_ratio(pairs);
  std::ranges::stable_sort(timing.cases, std::greater(), [](const CaseTiming& test) {
    return std::abs(std::log(test.ratio.value));
  });
}

}  // namespace judge
