#include "model/result.hpp"

#include <algorithm>

namespace judge {

Verdict RunResult::verdict() const {
  if (compile_error) return Verdict::CE;
  return judge_error && !is_failure(graded.verdict) ? Verdict::JE : graded.verdict;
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

}  // namespace judge
