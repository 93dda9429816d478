#include "problem/submissions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/text.hpp"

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

std::optional<Expectation> expectation_of(const std::string& folder, Layout layout) {
  using enum Verdict;
  const bool legacy = layout == Layout::legacy_package;
  if (folder == "accepted") return Expectation{{AC}, {AC}};
  if (folder == "wrong_answer") return Expectation{{AC, WA}, {WA}};
  if (folder == "time_limit_exceeded") {
    return legacy ? Expectation{{AC, WA, TLE}, {TLE}} : Expectation{{AC, TLE}, {TLE}};
  }
  if (folder == "run_time_error") {
    return legacy ? Expectation{{AC, WA, TLE, RTE}, {RTE}} : Expectation{{AC, RTE}, {RTE}};
  }
  if (folder == "rejected") return Expectation{{AC, WA, TLE, RTE}, {WA, TLE, RTE}};
  if (folder == "brute_force") return Expectation{{AC, TLE, RTE}, {TLE, RTE}};
  return std::nullopt;
}

}  // namespace

bool Expectation::permits(Verdict verdict) const {
  return counts_as_one_of(verdict, permitted);
}

std::optional<std::string> Expectation::breach(const RunResult& run) const {
  if (run.compile_error) return "does not compile";
  for (const CaseResult& result : run.cases) {
    if (result.verdict == Verdict::RAN || permits(result.verdict)) continue;
    return fmt::format("{} on {}: {}", name_of(result.verdict), result.name, result.message);
  }
  const auto is_required = [&](Verdict verdict) { return counts_as_one_of(verdict, required); };
  if (std::ranges::any_of(run.cases, is_required, &CaseResult::verdict)) return std::nullopt;
  std::vector<std::string> names;
  for (const Verdict verdict : required) names.emplace_back(name_of(verdict));
  return "no case gives " + join(names, " or ");
}

std::vector<Submission> submissions_of(const Problem& problem) {
  std::vector<Submission> submissions;
  if (!problem.is_package()) return submissions;
  for (const fs::path& folder : list_folder(problem.root / "submissions")) {
    for (const fs::path& source : list_folder(folder)) {
      submissions.push_back({folder.filename() / source.filename(), source,
                             expectation_of(folder.filename(), problem.layout)});
    }
  }
  return submissions;
}

}  // namespace judge
