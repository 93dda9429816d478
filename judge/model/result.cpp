#include "model/result.hpp"

#include <algorithm>

namespace judge {

const GroupResult* GroupResult::find(const std::string& wanted) const {
  if (name == wanted) return this;
  for (const GroupResult& group : groups) {
    if (const GroupResult* found = group.find(wanted)) return found;
  }
  return nullptr;
}

std::vector<const GroupResult*> GroupResult::descendants() const {
  std::vector<const GroupResult*> all;
  for (const GroupResult& group : groups) {
    all.push_back(&group);
    append(all, group.descendants());
  }
  return all;
}

Verdict RunResult::verdict() const {
  if (compile_error) return Verdict::CE;
  if (is_failure(total.verdict)) return total.verdict;
  const bool failures_are_forgiven = total.is_complete && (!is_scored || total.has_full_score());
  if (const CaseResult* failure = first_failure(); failure != nullptr && !failures_are_forgiven) {
    return failure->verdict;
  }
  return judge_error ? Verdict::JE : total.verdict;
}

std::size_t RunResult::count(Verdict wanted) const {
  return std::ranges::count(cases, wanted, &CaseResult::verdict);
}

const CaseResult* RunResult::first_failure() const {
  const auto found = std::ranges::find_if(cases, is_failure, &CaseResult::verdict);
  return found == cases.end() ? nullptr : &*found;
}

double RunResult::slowest_ms() const {
  double slowest = 0;
  for (const CaseResult& result : cases) slowest = std::max(slowest, result.usage.cpu_ms);
  return slowest;
}

std::int64_t RunResult::peak_memory_kib() const {
  std::int64_t peak = 0;
  for (const CaseResult& result : cases) peak = std::max(peak, result.usage.memory_kib);
  return peak;
}

double RunResult::mean_share() const {
  double sum = 0;
  for (const RelativeScore& score : relative) sum += score.share;
  return sum / static_cast<double>(relative.size());
}

}  // namespace judge
