#include "model/submission.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/text.hpp"

namespace judge {
namespace {

// The format knows no MLE or OLE. Running out of memory is a run-time error there, and judges
// differ on whether too much output is that or a wrong answer.
bool counts_as_one_of(Verdict verdict, const std::vector<Verdict>& verdicts) {
  using enum Verdict;
  return std::ranges::any_of(verdicts, [&](Verdict listed) {
    return listed == verdict || (listed == RTE && (verdict == MLE || verdict == OLE)) ||
           (listed == WA && verdict == OLE);
  });
}

}  // namespace

bool Expectation::permits(Verdict verdict) const {
  return counts_as_one_of(verdict, permitted);
}

std::optional<std::string> Expectation::breach(const RunResult& run) const {
  if (run.compile_error) return "does not compile";
  for (const CaseResult& result : run.cases) {
    if (!result.interactor_failed && (result.verdict == Verdict::RAN || permits(result.verdict))) {
      continue;
    }
    return fmt::format("{} on {}: {}", name_of(result.verdict), result.test->name, result.message);
  }
  const auto is_required = [&](Verdict verdict) { return counts_as_one_of(verdict, required); };
  if (std::ranges::any_of(run.cases, is_required, &CaseResult::verdict)) return std::nullopt;
  Words names;
  for (const Verdict verdict : required) names.emplace_back(name_of(verdict));
  return "no case gives " + join(names, " or ");
}

}  // namespace judge
