// A machine's speed drifts by several percent from one run to the next. Two programs that share a
// core take turns every few milliseconds, and so meet the same drift. But sharing can change them:
// they share the caches, and one that watches the wall clock sees it run twice as fast. So the two
// are first run in turn, and shared runs only narrow down what that has shown.

#include "measure/paired_timing.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <list>

#include "base/deadline.hpp"
#include "base/error.hpp"
#include "measure/statistics.hpp"

namespace judge {
namespace {

constexpr double usual_measuring_seconds = 20;
constexpr double shortest_shared_ms = 5;  // A shorter run ends within its first turn.
constexpr double largest_shared_ratio = 1.5;
constexpr std::size_t least_rounds = 10;  // Of each way, before shared runs count.
constexpr std::size_t shared_rounds_for_one_in_turn = 2;

using Usages = std::array<Usage, 2>;  // The old program's, and the new one's.

bool can_share_core(const Usages& alone) {
  const auto [shorter, longer] = std::minmax(alone[0].cpu_ms, alone[1].cpu_ms);
  const auto uses_one_core = [](const Usage& usage) { return usage.cpu_ms <= usage.wall_ms; };
  return shorter >= shortest_shared_ms && longer <= largest_shared_ratio * shorter &&
         std::ranges::all_of(alone, uses_one_core);
}

// Makes one run of each program on a case, so that noise hits both alike.
class PairRunner {
 public:
  PairRunner(OpenProblem& open, const Contender& before, const Contender& after)
      : workers_(open.context().workers),
        case_judge_(open.context().toolchain, open.problem(), relaxed(open.limits())),
        programs_{before.build.program.value(), after.build.program.value()} {
    for (Program& program : programs_) program.pattern.counted.emplace();
    for (const CaseResult& judged : before.run.cases) cases_.push_back({judged.test});
    // Their supervisors, and all that those start, inherit the core.
    CorePin pin;
    pin.move_to(core_);
    sharers_.emplace(2);
  }

  void cut_off_at(const Deadline& deadline, const Limits& limits) {
    cut_offs_.emplace_back(workers_, deadline, limits);
    cut_offs_.emplace_back(*sharers_, deadline, limits);
  }

  bool can_share() const { return std::ranges::any_of(cases_, &Case::can_share); }

  // `first` is the program that starts first.
  Usages run(std::size_t index, std::size_t first, bool may_share) {
    Case& test = cases_[index];
    if (may_share && test.can_share) {
      if (const std::optional<Usages> usages = run_together(test, first)) return *usages;
      test.fails_together = true;
    }
    Usages usages;
    for (const std::size_t which : {first, 1 - first}) {
      usages[which] = passed(judge(workers_.first(), which, test)).usage;
    }
    test.can_share =
        !test.fails_together && !case_judge_.is_interactive() && can_share_core(usages);
    return usages;
  }

 private:
  struct Case {
    CaseRef test;
    bool can_share = false;
    bool fails_together = false;
  };

  // Both have passed, so a run that noise pushes over the limit is a measurement like any other.
  static Limits relaxed(Limits limits) {
    limits.cpu_seconds *= 5;
    return limits;
  }

  CaseResult judge(Worker& worker, std::size_t which, const Case& test) const {
    return case_judge_.judge(worker, programs_[which], test.test, no_evidence);
  }

  std::optional<Usages> run_together(const Case& test, std::size_t first) {
    CorePin pin;
    pin.move_to(core_);
    std::array<CaseResult, 2> results;
    sharers_->for_each(2, [&](Worker& worker, std::size_t turn) {
      results[first ^ turn] = judge(worker, first ^ turn, test);
    });
    if (is_failure(results[0].verdict) || is_failure(results[1].verdict)) return std::nullopt;
    return Usages{results[0].usage, results[1].usage};
  }

  WorkerPool& workers_;
  CaseJudge case_judge_;
  std::array<Program, 2> programs_;
  std::vector<Case> cases_;
  int core_ = sched_getcpu();
  std::optional<WorkerPool> sharers_;
  std::list<CutOff> cut_offs_;
};

// The pairs of one quantity.
struct Series {
  std::vector<Pair> totals;  // One for each round that was finished.
  std::vector<std::vector<Pair>> by_case;

  void add_round(const std::vector<Pair>& round) {
    by_case.resize(round.size());
    Pair& total = totals.emplace_back();
    for (std::size_t i = 0; i < round.size(); ++i) {
      by_case[i].push_back(round[i]);
      total = {total.before + round[i].before, total.after + round[i].after};
    }
  }
};

class Rounds {
 public:
  void add(const std::vector<Usages>& round) {
    std::vector<Pair> times;
    std::vector<Pair> cycles;
    for (const auto& [before, after] : round) {
      times.push_back({before.cpu_ms, after.cpu_ms});
      cycles.push_back({static_cast<double>(before.events), static_cast<double>(after.events)});
      has_cycles_ = has_cycles_ && before.events > 0 && after.events > 0;
    }
    times_.add_round(times);
    if (has_cycles_) cycles_.add_round(cycles);
  }

  // Cycles do not change with the processor's clock rate.
  const Series& steadiest() const { return has_cycles_ ? cycles_ : times_; }
  const Series& times() const { return times_; }
  bool has_cycles() const { return has_cycles_; }
  std::size_t size() const { return times_.totals.size(); }
  Ratio ratio() const { return paired_ratio(steadiest().totals); }

 private:
  Series times_;
  Series cycles_;
  bool has_cycles_ = true;  // For every run so far.
};

// The two medians of a noisy series could contradict the ratio of its pairs.
Pair typical_of(const std::vector<Pair>& times, const Ratio& ratio) {
  const double before = median_of(mapped(times, &Pair::before));
  return {before, before * ratio.value};
}

struct BothWays {
  Rounds in_turn;
  Rounds shared;

  bool agree() const {
    const Ratio one = in_turn.ratio();
    const Ratio other = shared.ratio();
    return other.low <= one.high && one.low <= other.high;
  }

  // While the two disagree, only more runs in turn can settle it.
  bool wants_shared() const {
    return in_turn.size() >= least_rounds &&
           shared.size() < shared_rounds_for_one_in_turn * in_turn.size() &&
           (shared.size() < least_rounds || agree());
  }

  const Rounds& best() const {
    if (shared.size() < least_rounds || !agree()) return in_turn;
    const auto width = [](const Ratio& ratio) { return ratio.high / ratio.low; };
    return width(shared.ratio()) < width(in_turn.ratio()) ? shared : in_turn;
  }

  void summarise(const RunResult& run, Timing& timing) const {
    const Rounds& rounds = best();
    timing.pairs = rounds.size();
    timing.is_in_cycles = rounds.has_cycles();
    timing.ratio = rounds.ratio();
    timing.total = typical_of(in_turn.times().totals, timing.ratio);
    for (std::size_t i = 0; i < run.cases.size(); ++i) {
      const Ratio ratio = paired_ratio(rounds.steadiest().by_case[i]);
      timing.cases.push_back(
          {run.cases[i].test->name, typical_of(in_turn.times().by_case[i], ratio), ratio});
    }
  }
};

}  // namespace

CaseResult passed(CaseResult result) {
  if (!is_failure(result.verdict)) return result;
  const std::string what = fmt::format("{} on {} while it was measured: {}",
                                       name_of(result.verdict), result.test->name, result.message);
  if (result.verdict == Verdict::JE) throw Error(what);
  throw FlakySolution("a solution that had passed got " + what);
}

void time_both(OpenProblem& open, const Contender& before, const Contender& after,
               std::optional<double> given_seconds, Timing& timing) {
  PairRunner runner(open, before, after);
  const Deadline deadline(given_seconds.value_or(usual_measuring_seconds));
  // The usual time may be overrun to get enough pairs. A time that the user gave may not.
  if (given_seconds) runner.cut_off_at(deadline, open.limits());
  BothWays both;
  try {
    // Two discarded pairs warm up the processor; judging has already cached the files.
    for (const std::size_t first : {0, 1}) runner.run(0, first, false);
    while (wants_more(both.best().steadiest().totals, timing.threshold, deadline.passed())) {
      const bool shares = runner.can_share() && both.wants_shared();
      Rounds& rounds = shares ? both.shared : both.in_turn;
      std::vector<Usages> round;
      for (const CaseResult& judged : before.run.cases) {
        open.context().observer.status(fmt::format(
            "timing pair {}  {}", both.in_turn.size() + both.shared.size() + 1, judged.test->name));
        round.push_back(runner.run(round.size(), (rounds.size() + round.size()) % 2, shares));
      }
      rounds.add(round);
    }
  } catch (const OutOfTime&) {
    if (both.in_turn.size() < 2) {
      throw Error(
          "the time did not suffice to run both twice on every case; give more --seconds, or "
          "choose cases with --only");
    }
  }
  both.summarise(before.run, timing);
}

}  // namespace judge
