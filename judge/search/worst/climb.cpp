#include "search/worst/worst.hpp"

#include <fmt/format.h>
#include <condition_variable>
#include <map>

#include "base/deadline.hpp"
#include "shape/invent.hpp"

namespace judge {
namespace {

// The inputs that are worth editing. The walker follows simulated annealing: it may move to a
// slightly cheaper input to leave a dead end. Each busy spot of the code also keeps the input that
// runs it most.
class Parents {
 public:
  Parents(std::uint64_t seed, bool is_noisy) : random_(seed), is_noisy_(is_noisy) {}

  const CandidateRef& best() const { return best_; }

  // `is_valid` runs a program, so it is asked only about a candidate that would be kept.
  void offer(const CandidateRef& candidate, double progress,
             const std::function<bool()>& is_valid) {
    const Cost& cost = candidate->cost;
    const double slack =
        is_noisy_ ? -0.03 : temperature * (1 - progress) * -std::log(1 - random_.fraction());
    const bool walks = !walker_ || cost.work >= walker_->cost.work * (1 - slack);
    const auto is_record = [&](const Spot& spot) {
      const bool is_busy = best_ && static_cast<double>(spot.count) > best_->cost.work / 100;
      return is_busy &&
             (!records_.contains(spot.address) || records_[spot.address].first < spot.count);
    };
    if (!(cost.failure || walks || std::ranges::any_of(cost.spots, is_record)) || !is_valid()) {
      return;
    }
    if (walks) walker_ = candidate;
    if (!best_ || cost.failure || (walks && cost.work > best_->cost.work)) best_ = candidate;
    for (const Spot& spot : cost.spots) {
      if (is_record(spot)) records_[spot.address] = {spot.count, candidate};
    }
    std::erase_if(records_, [&](const auto& record) {
      return static_cast<double>(record.second.first) <= best_->cost.work / 100;
    });
  }

  CandidateRef choose() {
    if (records_.empty() || !random_.one_in(10)) return walker_;
    return std::next(records_.begin(), static_cast<std::ptrdiff_t>(random_.below(records_.size())))
        ->second.second;
  }

 private:
  static constexpr double temperature = 0.015;

  Random random_;
  bool is_noisy_;
  CandidateRef walker_;
  CandidateRef best_;
  std::map<std::uint64_t, std::pair<std::uint64_t, CandidateRef>> records_;  // By address.
};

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
      for (const CandidateRef& start : starts) take_in(context_.workers.first(), start);
      for (std::size_t run = 0; run < window_; ++run) chosen_[run] = parents_.choose();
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
  Next do_run(Worker& worker, std::size_t run) {
    std::unique_lock lock(mutex_);
    has_changed_.wait(lock, [&] { return is_over_ || chosen_.contains(run); });
    if (is_over_) return Next::stop;
    const CandidateRef parent = chosen_.extract(run).mapped();
    lock.unlock();
    std::optional<Candidate> candidate = make(parent, run);
    if (candidate) {
      candidate->cost =
          meter_.measure(worker, Capture::of(instance_text(shape_, candidate->instance)));
    }
    lock.lock();
    ended_[run] = candidate ? std::make_shared<Candidate>(std::move(*candidate)) : nullptr;
    while (!is_over_ && ended_.contains(result_.runs)) {
      take_in(worker, ended_.extract(result_.runs).mapped());
      chosen_[result_.runs++ + window_] = parents_.choose();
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
    const bool invents =
        !parent || run < classic_inputs || run % (run < 10 * classic_inputs ? 3 : 50) == 0;
    if (invents) {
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

  void take_in(Worker& worker, const CandidateRef& candidate) {
    if (!candidate || is_over_) return;
    const bool is_timed = std::isfinite(plan_.seconds);
    const double progress =
        is_timed ? deadline_.elapsed_seconds() / plan_.seconds
                 : static_cast<double>(result_.runs) / static_cast<double>(plan_.runs);
    parents_.offer(candidate, std::min(progress, 1.0), [&] {
      const bool is_valid =
          !candidate->is_new || !tester_.has_validator() ||
          !tester_.objection(worker, Capture::of(instance_text(shape_, candidate->instance)));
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
  std::map<std::size_t, CandidateRef> chosen_;  // The parent of each run that may start.
  std::map<std::size_t, CandidateRef> ended_;   // Those that wait for an earlier one.
  bool is_over_ = false;
  Climbed result_;
};

}  // namespace

Climbed climb(Context& context, const WorkMeter& meter, const InputTester& tester,
              const Shape& shape, const std::vector<CandidateRef>& starts, const StressPlan& plan) {
  return Climber(context, meter, tester, shape, plan).run(starts);
}

}  // namespace judge
