#include "engine/test_run.hpp"

#include <fmt/core.h>

#include <atomic>
#include <map>
#include <mutex>
#include <shared_mutex>

namespace judge {
namespace {

// So that ten thousand failures take little more memory than ten.
constexpr int most_evidence = 100;

// Lets cases run together, or one alone. The turnstile keeps newcomers from overtaking that one.
class Stage {
 public:
  std::shared_lock<std::shared_mutex> share() {
    const std::scoped_lock pass(turnstile_);
    return std::shared_lock(stage_);
  }

  std::unique_lock<std::shared_mutex> take() {
    const std::scoped_lock pass(turnstile_);
    return std::unique_lock(stage_);
  }

 private:
  std::mutex turnstile_;
  std::shared_mutex stage_;
};

class TestRun {
 public:
  TestRun(Workshop& workshop, const Referee& referee, const Program& solution, const RunPlan& plan)
      : workshop_(workshop), referee_(referee), solution_(solution), plan_(plan) {}

  std::vector<CaseResult> run() {
    results_.reserve(plan_.cases.size());
    workshop_.crew.for_each(plan_.cases.size(), [&](Worker& worker, std::size_t index) {
      return record(index, judge_fairly(worker, plan_.cases[index]));
    });
    return std::move(results_);
  }

 private:
  CaseResult judge_fairly(Worker& worker, const CaseRef& test) {
    const Wanted wanted{failures_shown_ < most_evidence, others_shown_ < most_evidence};
    auto shared = stage_.share();
    CaseResult result = referee_.judge(worker, solution_, test, wanted);
    shared.unlock();
    if (!is_doubtful(result)) return result;
    const auto alone = stage_.take();
    if (!is_doubtful(result)) return result;
    result = referee_.judge(worker, solution_, test, wanted);
    if (result.verdict == Verdict::TLE) too_slow_alone_ = true;
    return result;
  }

  // A near miss always is. A run that had to be stopped is too, if it had company, until the
  // solution has shown that it is too slow by itself. A sleeper never is: its wall-clock limit
  // already leaves out the wait for a core.
  bool is_doubtful(const CaseResult& result) const {
    if (result.verdict != Verdict::TLE) return false;
    if (result.stop == Stop::none) return true;
    const bool had_company = workshop_.crew.size() > 1 && plan_.cases.size() > 1;
    const bool slept = result.stop == Stop::wall && !referee_.is_interactive();
    return had_company && !slept && !too_slow_alone_;
  }

  Next record(std::size_t index, CaseResult result) {
    const bool stops = plan_.fail_fast && is_failure(result.verdict);
    if (result.evidence) ++(is_failure(result.verdict) ? failures_shown_ : others_shown_);
    const std::scoped_lock lock(mutex_);
    workshop_.observer.status(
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

  Workshop& workshop_;
  const Referee& referee_;
  const Program& solution_;
  const RunPlan& plan_;
  Stage stage_;
  std::atomic<bool> too_slow_alone_ = false;
  std::atomic<int> failures_shown_ = 0;
  std::atomic<int> others_shown_ = 0;
  std::mutex mutex_;
  std::size_t finished_ = 0;
  std::map<std::size_t, CaseResult> early_;  // Those that wait for an earlier case.
  std::vector<CaseResult> results_;
};

}  // namespace

std::vector<CaseResult> judge_cases(Workshop& workshop, const Referee& referee,
                                    const Program& solution, const RunPlan& plan) {
  return TestRun(workshop, referee, solution, plan).run();
}

}  // namespace judge
