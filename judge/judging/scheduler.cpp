#include "judging/scheduler.hpp"

#include <fmt/core.h>

#include <atomic>
#include <map>
#include <mutex>

#include "judging/timeouts.hpp"

namespace judge {
namespace {

// Only this many results keep their evidence, so that ten thousand failures take little memory.
constexpr int most_evidence = 100;

class Scheduler {
 public:
  Scheduler(Context& context, const CaseJudge& case_judge, const Program& solution,
            const RunPlan& plan)
      : context_(context),
        case_judge_(case_judge),
        solution_(solution),
        plan_(plan),
        confirmer_(
            {context.workers.size() > 1 && plan.cases.size() > 1, case_judge.is_interactive()}) {}

  std::vector<CaseResult> run() {
    results_.reserve(plan_.cases.size());
    context_.workers.for_each(plan_.cases.size(), [&](Worker& worker, std::size_t index) {
      const EvidencePolicy evidence{failures_shown_ < most_evidence, others_shown_ < most_evidence};
      return record(index, confirmer_.judge([&] {
        return case_judge_.judge(worker, solution_, plan_.cases[index], evidence);
      }));
    });
    return std::move(results_);
  }

 private:
  Next record(std::size_t index, CaseResult result) {
    const bool stops = plan_.fail_fast && is_failure(result.verdict);
    if (result.evidence) ++(is_failure(result.verdict) ? failures_shown_ : others_shown_);
    const std::scoped_lock lock(mutex_);
    context_.observer.status(
        fmt::format("{} of {}  {}", ++finished_, plan_.cases.size(), result.test->name));
    early_.emplace(index, std::move(result));
    while (!has_stopped() && early_.contains(results_.size())) {
      results_.push_back(std::move(early_.extract(results_.size()).mapped()));
      if (plan_.on_result) plan_.on_result(results_.back());
    }
    return stops ? Next::stop : Next::go_on;
  }

  bool has_stopped() const {
    return plan_.fail_fast && !results_.empty() && is_failure(results_.back().verdict);
  }

  Context& context_;
  const CaseJudge& case_judge_;
  const Program& solution_;
  const RunPlan& plan_;
  TimeoutConfirmer confirmer_;
  std::atomic<int> failures_shown_ = 0;
  std::atomic<int> others_shown_ = 0;
  std::mutex mutex_;
  std::size_t finished_ = 0;
  std::map<std::size_t, CaseResult> early_;  // Those that wait for an earlier case.
  std::vector<CaseResult> results_;
};

}  // namespace

std::vector<CaseResult> judge_cases(Context& context, const CaseJudge& case_judge,
                                    const Program& solution, const RunPlan& plan) {
  return Scheduler(context, case_judge, solution, plan).run();
}

}  // namespace judge
