// A machine's speed drifts by several percent from one run to the next. Two programs that share a
// core take turns every few milliseconds, and so meet the same drift. They share its caches too,
// which blurs a large difference, so only those that take about as long are run that way.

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
    for (std::size_t i = 0; i < before.run.cases.size(); ++i) {
      const Usages alone{before.run.cases[i].usage, after.run.cases.at(i).usage};
      cases_.push_back({before.run.cases[i].test, alone,
                        !case_judge_.is_interactive() && can_share_core(alone)});
    }
    // Their supervisors, and all that those start, inherit the core.
    CorePin pin;
    pin.move_to(core_);
    sharers_.emplace(2);
  }

  void cut_off_at(const Deadline& deadline, const Limits& limits) {
    cut_offs_.emplace_back(workers_, deadline, limits);
    cut_offs_.emplace_back(*sharers_, deadline, limits);
  }

  // `first` is the program that starts first.
  Usages run(std::size_t index, std::size_t first) {
    Case& test = cases_[index];
    if (test.shares_core) {
      if (const std::optional<Usages> usages = run_together(test, first)) return *usages;
      test.shares_core = false;
    }
    Usages usages;
    for (const std::size_t which : {first, 1 - first}) {
      usages[which] = passed(judge(workers_.first(), which, test)).usage;
    }
    return usages;
  }

 private:
  struct Case {
    CaseRef test;
    Usages alone;
    bool shares_core;
  };

  // Both have passed, so a run that noise pushes over the limit is a measurement like any other.
  static Limits relaxed(Limits limits) {
    limits.cpu_seconds *= 5;
    return limits;
  }

  CaseResult judge(Worker& worker, std::size_t which, const Case& test) const {
    return case_judge_.judge(worker, programs_[which], test.test, no_evidence);
  }

  // Nothing if sharing changes a program. One that stops by the wall clock does half its work.
  std::optional<Usages> run_together(const Case& test, std::size_t first) {
    CorePin pin;
    pin.move_to(core_);
    std::array<CaseResult, 2> results;
    sharers_->for_each(2, [&](Worker& worker, std::size_t turn) {
      results[first ^ turn] = judge(worker, first ^ turn, test);
    });
    const Usages usages{results[0].usage, results[1].usage};
    const auto share_done = [&](std::size_t i) { return usages[i].cpu_ms / test.alone[i].cpu_ms; };
    const bool is_alike = std::min(share_done(0), share_done(1)) > 1 / largest_shared_ratio;
    const bool fails = is_failure(results[0].verdict) || is_failure(results[1].verdict);
    return is_alike && !fails ? std::optional(usages) : std::nullopt;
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

  const std::vector<Pair>& totals() const { return steadiest().totals; }

  void summarise(const RunResult& run, Timing& timing) const {
    timing.pairs = totals().size();
    timing.is_in_cycles = has_cycles_;
    timing.total = medians_of(times_.totals);
    timing.ratio = paired_ratio(totals());
    for (std::size_t i = 0; i < run.cases.size(); ++i) {
      timing.cases.push_back({run.cases[i].test->name, medians_of(times_.by_case[i]),
                              paired_ratio(steadiest().by_case[i])});
    }
  }

 private:
  static Pair medians_of(const std::vector<Pair>& pairs) {
    return {median_of(mapped(pairs, &Pair::before)), median_of(mapped(pairs, &Pair::after))};
  }

  // Cycles do not change with the processor's clock rate.
  const Series& steadiest() const { return has_cycles_ ? cycles_ : times_; }

  Series times_;
  Series cycles_;
  bool has_cycles_ = true;  // For every run so far.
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
  Rounds rounds;
  try {
    // Two discarded pairs warm up the processor; judging has already cached the files.
    for (const std::size_t first : {0, 1}) runner.run(0, first);
    while (wants_more(rounds.totals(), timing.threshold, deadline.passed())) {
      const std::size_t done = rounds.totals().size();
      std::vector<Usages> round;
      for (const CaseResult& judged : before.run.cases) {
        open.context().observer.status(
            fmt::format("timing pair {}  {}", done + 1, judged.test->name));
        round.push_back(runner.run(round.size(), (done + round.size()) % 2));
      }
      rounds.add(round);
    }
  } catch (const OutOfTime&) {
    if (rounds.totals().size() < 2) {
      throw Error(
          "the time did not suffice to run both twice on every case; give more --seconds, or "
          "choose cases with --only");
    }
  }
  rounds.summarise(before.run, timing);
}

}  // namespace judge
