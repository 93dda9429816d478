#include <fmt/format.h>

#include <condition_variable>
#include <list>
#include <mutex>

#include "classroom/classroom.hpp"
#include "judging/scheduler.hpp"
#include "judging/timeouts.hpp"

namespace judge {
namespace {

// A submission from the start of its build until its last case is judged.
struct Underway {
  std::size_t index;
  TimeoutConfirmer confirmer;
  RunResult run{};
  HandedIn built{};
  bool is_built = false;
  std::size_t started = 0;  // Cases.
  std::size_t ended = 0;
  std::size_t first_failure = SIZE_MAX;

  Underway(std::size_t place, TimeoutConfirmer::Conditions conditions,
           const std::shared_ptr<RunGate>& gate)
      : index(place), confirmer(conditions, gate) {}
};

// A free worker takes a case of the earliest submission that is built, or else builds the next. So
// no core waits for a compiler, and few submissions are held at a time.
class GradeQueue {
 public:
  GradeQueue(OpenProblem& open, const GradePlan& plan)
      : open_(open),
        plan_(plan),
        case_judge_(open.case_judge()),
        group_scorer_(build_group_scorer(open.context(), open.problem())),
        is_reported_(plan.submissions.size()) {}

  void work(Worker& worker) {
    try {
      for (std::unique_lock lock(mutex_); !is_stopped_ && reported_ < plan_.submissions.size();) {
        step(worker, lock);
      }
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      is_stopped_ = true;
      has_changed_.notify_all();
      throw;
    }
  }

  void report_unfinished() {
    for (std::size_t index = 0; index < is_reported_.size(); ++index) {
      if (!is_reported_[index]) plan_.on_run(index, unjudged(index, "not judged: interrupted"));
    }
  }

 private:
  using Lock = std::unique_lock<std::mutex>;

  void step(Worker& worker, Lock& lock) {
    const auto has_case = [&](const Underway& each) {
      return each.is_built && each.started < each.run.cases.size();
    };
    auto entry = std::ranges::find_if(underway_, has_case);
    if (entry != underway_.end()) {
      judge_next_case(worker, *entry, lock);
    } else if (next_ < plan_.submissions.size()) {
      entry = underway_.emplace(underway_.end(), next_++,
                                TimeoutConfirmer::Conditions{open_.context().workers.size() > 1,
                                                             case_judge_.is_interactive()},
                                gate_);
      build(*entry, lock);
    } else {
      return has_changed_.wait(lock);
    }
    if (entry->ended == entry->run.cases.size()) {
      report(*entry, lock);
      underway_.erase(entry);
    }
    open_.context().observer.status(
        fmt::format("graded {} of {}", reported_, plan_.submissions.size()));
    has_changed_.notify_all();
  }

  RunResult start_run(std::size_t index, const Build& build) const {
    return open_.start_run({plan_.submissions[index].filename(), build}, {plan_.cases});
  }

  RunResult unjudged(std::size_t index, const std::string& reason) const {
    RunResult run = start_run(index, {});
    run.compile_error.reset();
    run.judge_error = HandedIn{.root = plan_.submissions[index]}.with_short_paths(reason);
    run.total.max_score = open_.problem().root.rule.max_score;
    return run;
  }

  void build(Underway& entry, Lock& lock) {
    lock.unlock();
    throw_if_interrupted();
    try {
      entry.built = gate_->together(
          [&] { return build_handed_in(open_, plan_.submissions[entry.index], plan_.options); });
      entry.run = start_run(entry.index, entry.built.build);
      entry.run.remark = entry.built.remark;
      if (entry.built.build.program) entry.run.cases.resize(plan_.cases.size());
    } catch (const std::runtime_error& error) {
      entry.run = unjudged(entry.index, error.what());
    }
    lock.lock();
    entry.is_built = true;
  }

  void judge_next_case(Worker& worker, Underway& entry, Lock& lock) {
    const std::size_t index = entry.started++;
    const EvidencePolicy evidence{plan_.keeps_first_failure && index < entry.first_failure, false};
    lock.unlock();
    CaseResult result = entry.confirmer.judge([&] {
      return case_judge_.judge(worker, *entry.built.build.program, plan_.cases[index], evidence);
    });
    result.message = entry.built.with_short_paths(result.message);
    lock.lock();
    if (is_failure(result.verdict)) entry.first_failure = std::min(entry.first_failure, index);
    entry.run.cases[index] = std::move(result);
    ++entry.ended;
  }

  void report(Underway& entry, Lock& lock) {
    lock.unlock();
    if (!entry.run.cases.empty() || entry.run.compile_error) {
      aggregate_run(entry.run, open_.problem().root, group_scorer_);
    }
    lock.lock();
    plan_.on_run(entry.index, std::move(entry.run));
    is_reported_[entry.index] = true;
    ++reported_;
  }

  OpenProblem& open_;
  const GradePlan& plan_;
  const CaseJudge& case_judge_;
  GroupScorer group_scorer_;
  std::shared_ptr<RunGate> gate_ = std::make_shared<RunGate>();
  std::mutex mutex_;
  std::condition_variable has_changed_;
  std::list<Underway> underway_;
  std::vector<bool> is_reported_;
  std::size_t next_ = 0;
  std::size_t reported_ = 0;
  bool is_stopped_ = false;
};

Paths roots_of(const Toolchain& toolchain, const Paths& submissions) {
  Paths roots;
  for (const fs::path& submission : submissions) {
    throw_if_interrupted();
    try {
      roots.push_back(submission_files(toolchain, submission).root);
    } catch (const std::runtime_error&) {
      // Its row will give the reason.
    }
  }
  return roots;
}

}  // namespace

void grade_all(OpenProblem& open, const GradePlan& plan) {
  GradeQueue queue(open, plan);
  Context& context = open.context();
  try {
    context.toolchain.precompile_shared_headers(roots_of(context.toolchain, plan.submissions),
                                                plan.options, context.workers);
    context.workers.for_each(context.workers.size(),
                             [&](Worker& worker, std::size_t) { queue.work(worker); });
  } catch (const Interrupted&) {
    take_time_to_save();
    queue.report_unfinished();
  }
}

}  // namespace judge
