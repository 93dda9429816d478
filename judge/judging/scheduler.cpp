#include "judging/scheduler.hpp"

#include <fmt/core.h>

#include <atomic>
#include <map>
#include <mutex>

#include "judging/selection.hpp"
#include "judging/timeouts.hpp"

namespace judge {

CaseResult TimeoutConfirmer::judge(const std::function<CaseResult()>& run) {
  CaseResult result = gate_->together(run);
  if (!is_doubtful(result)) return result;
  gate_->alone([&] {
    if (!is_doubtful(result)) return;  // Another rerun may have settled it meanwhile.
    result = run();
    if (result.verdict == Verdict::TLE && !conditions_.confirms_each) too_slow_alone_ = true;
  });
  return result;
}

bool TimeoutConfirmer::is_doubtful(const CaseResult& result) const {
  if (result.verdict != Verdict::TLE) return false;
  if (result.stop == Stop::none) return true;  // It finished, just over the limit.
  // The wall-clock limit leaves out the wait for a core, but passing messages slows under load.
  const bool slept = result.stop == Stop::wall && !conditions_.interactive;
  return conditions_.parallel && !slept && !too_slow_alone_;
}

std::vector<CaseResult> judge_cases(Context& context, const CaseJudge& case_judge,
                                    const Program& solution, const RunPlan& plan) {
  // Only this many results keep their evidence, so that ten thousand failures take little memory.
  constexpr int most_evidence = 100;
  std::atomic<int> failures_shown = 0;
  std::atomic<int> others_shown = 0;
  TimeoutConfirmer confirmer(
      {context.workers.size() > 1 && plan.cases.size() > 1, case_judge.is_interactive()});
  const auto stops = [&](const CaseResult& result) {
    return (plan.fail_fast && is_failure(result.verdict)) ||
           (plan.stops_at_timeout && result.verdict == Verdict::TLE);
  };

  std::mutex mutex;
  std::map<std::size_t, CaseResult> early;  // Those that wait for an earlier case.
  Simplicity simplest_failure{true, UINTMAX_MAX};
  std::vector<CaseResult> results;
  results.reserve(plan.cases.size());
  context.workers.for_each_until(plan.cases.size(), [&](Worker& worker, std::size_t index) {
    // The simplest failure is the one that is shown, however late it comes.
    const auto is_simplest_yet = [&] {
      const Simplicity own = simplicity_of(*plan.cases[index]);
      const std::scoped_lock lock(mutex);
      return own < simplest_failure;
    };
    const EvidencePolicy evidence{failures_shown < most_evidence || is_simplest_yet(),
                                  others_shown < most_evidence, plan.outputs};
    const CaseResult result = confirmer.judge(
        [&] { return case_judge.judge(worker, solution, plan.cases[index], evidence); });
    if (result.evidence) ++(is_failure(result.verdict) ? failures_shown : others_shown);

    const std::scoped_lock lock(mutex);
    early.emplace(index, result);
    if (result.evidence && is_failure(result.verdict)) {
      simplest_failure = std::min(simplest_failure, simplicity_of(*result.test));
    }
    context.observer.status(fmt::format("{}{} of {}  {}", plan.purpose,
                                        results.size() + early.size(), plan.cases.size(),
                                        result.test->name));
    while ((results.empty() || !stops(results.back())) && early.contains(results.size())) {
      results.push_back(std::move(early.extract(results.size()).mapped()));
      if (plan.on_result) plan.on_result(results.back());
    }
    return stops(result) ? Next::stop : Next::go_on;
  });
  return results;
}

}  // namespace judge
