#include "search/worst/worst.hpp"

#include <fmt/format.h>
#include <condition_variable>
#include <map>

#include "base/deadline.hpp"
#include "search/worst/parents.hpp"
#include "shape/invent.hpp"

namespace judge {
namespace {

// In these first runs, many inputs are invented and only the leader is edited. A slow solution gets
// no more runs than that, which would be too few to share among scouts.
constexpr std::size_t opening_runs = 10 * classic_inputs;

// Run k is an edit of a parent that was chosen once run k - window had been taken in, and runs are
// taken in by their numbers. So the order in which they end decides nothing.
class Climber {
 public:
  Climber(Context& context, const WorkMeter& meter, const InputTester& tester, const Shape& shape,
          const StressPlan& plan)
      : context_(context),
        meter_(meter),
        tester_(tester),
        shape_(shape),
        plan_(plan),
        window_(std::max<std::size_t>(4, context.workers.size())),
        deadline_(plan.seconds),
        parents_(plan.seed, !meter.counts()) {}

  Climbed run(const std::vector<CandidateRef>& starts) {
    try {
      for (const CandidateRef& start : starts) {
        take_in(context_.workers.first(), {start, parents_.newcomer().scout});
      }
      for (std::size_t run = 0; run < window_; ++run) chosen_[run] = choose(run);
      context_.workers.for_each_until(is_over_ ? 0 : plan_.runs,
                                      [&](Worker& worker, std::size_t run) {
                                        try {
                                          return do_run(worker, run);
                                        } catch (...) {
                                          const std::scoped_lock lock(mutex_);
                                          is_over_ = true;
                                          has_changed_.notify_all();
                                          throw;
                                        }
                                      });
    } catch (const Interrupted&) {
      take_time_to_save();
      result_.was_interrupted = true;
    } catch (const OutOfTime&) {
      // The best of the runs that ended stands.
    }
    result_.best = parents_.best();
    return result_;
  }

 private:
  struct Ended {
    CandidateRef candidate;  // Null if no input could be made.
    std::optional<Parents::ScoutId> scout;
  };

  Parents::Choice choose(std::size_t run) {
    const bool is_opening = run < opening_runs;
    if (run < classic_inputs || run % (is_opening ? 3 : 50) == 0) return parents_.newcomer();
    return is_opening ? parents_.leader() : parents_.leader_or_scout();
  }

  Next do_run(Worker& worker, std::size_t run) {
    std::unique_lock lock(mutex_);
    has_changed_.wait(lock, [&] { return is_over_ || chosen_.contains(run); });
    if (is_over_) return Next::stop;
    const auto [parent, scout] = chosen_.extract(run).mapped();
    lock.unlock();
    std::optional<Candidate> candidate = make(parent, run);
    if (candidate) {
      candidate->cost =
          meter_.measure_forked(worker, Capture::of(instance_text(shape_, candidate->instance)));
    }
    lock.lock();
    ended_[run] = {candidate ? std::make_shared<Candidate>(std::move(*candidate)) : nullptr, scout};
    while (!is_over_ && ended_.contains(result_.runs)) {
      take_in(worker, ended_.extract(result_.runs).mapped());
      const std::size_t next = result_.runs++ + window_;
      chosen_[next] = choose(next);
    }
    const CandidateRef& best = parents_.best();
    // A run that could not end in time is not started.
    const double ends_at =
        deadline_.elapsed_seconds() + (best ? best->cost.usage.wall_ms / 2000 : 0);
    is_over_ = is_over_ || (result_.runs > 0 && ends_at >= plan_.seconds);
    has_changed_.notify_all();
    return is_over_ ? Next::stop : Next::go_on;
  }

  std::optional<Candidate> make(const CandidateRef& parent, std::size_t run) const {
    throw_if_interrupted();
    if (!parent) {
      std::optional<Instance> instance = invent_hard(shape_, plan_.seed, run);
      return instance ? std::optional(Candidate{std::move(*instance), {}, run}) : std::nullopt;
    }
    Random random(plan_.seed * 1'000'003 + run);
    for (int attempt = 0; attempt < 10; ++attempt) {
      Instance instance = parent->instance;
      bool conforms = true;
      for (bool goes_on = true; goes_on && conforms; goes_on = random.one_in(4)) {
        mutate(shape_, instance, random);
        conforms = conform(shape_, instance, random);
      }
      if (conforms && instance != parent->instance) {
        return Candidate{std::move(instance), {}, parent->pattern};
      }
    }
    return std::nullopt;
  }

  void take_in(Worker& worker, const Ended& ended) {
    const CandidateRef& candidate = ended.candidate;
    if (!candidate || is_over_) return;
    const bool is_timed = std::isfinite(plan_.seconds);
    const double progress =
        is_timed ? deadline_.elapsed_seconds() / plan_.seconds
                 : static_cast<double>(result_.runs) / static_cast<double>(plan_.runs);
    parents_.advance_to(progress);
    parents_.offer(candidate, ended.scout, [&] {
      if (!candidate->is_new || !tester_.has_validator()) return true;
      const Capture input = Capture::of(instance_text(shape_, candidate->instance));
      const bool is_valid = !worker.forking([&] { return tester_.objection(worker, input); });
      result_.rejected += is_valid ? 0 : 1;
      return is_valid;
    });
    const CandidateRef& best = parents_.best();
    if (!best) return;
    is_over_ = best->cost.failure.has_value();
    context_.observer.status(fmt::format("{} runs, the worst takes {:.3g} {}", result_.runs,
                                         best->cost.work, meter_.counts() ? "steps" : "ms"));
  }

  Context& context_;
  const WorkMeter& meter_;
  const InputTester& tester_;
  const Shape& shape_;
  const StressPlan& plan_;
  std::size_t window_;
  Deadline deadline_;
  std::mutex mutex_;
  std::condition_variable has_changed_;
  Parents parents_;
  std::map<std::size_t, Parents::Choice> chosen_;  // The parent of each run that may start.
  std::map<std::size_t, Ended> ended_;             // Those that wait for an earlier one.
  bool is_over_ = false;
  Climbed result_;
};

}  // namespace

Climbed climb(Context& context, const WorkMeter& meter, const InputTester& tester,
              const Shape& shape, const std::vector<CandidateRef>& starts, const StressPlan& plan) {
  return Climber(context, meter, tester, shape, plan).run(starts);
}

}  // namespace judge
