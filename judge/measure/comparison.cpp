#include "measure/comparison.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "measure/paired_timing.hpp"
#include "measure/statistics.hpp"
#include "platform/machine.hpp"

namespace judge {
namespace {

constexpr double usual_time_threshold_percent = 5;
constexpr double usual_score_threshold_percent = 0.2;

// Sorts by the least change within the interval, so that a noisy case does not come first.
void sort_by_change(std::vector<CaseTiming>& cases) {
  std::ranges::stable_sort(cases, std::greater(), [](const CaseTiming& timing) {
    const double sure = std::max({timing.ratio.low - 1, 1 - timing.ratio.high, 0.0});
    return std::pair(sure * timing.typical.before,
                     std::abs(timing.typical.after - timing.typical.before));
  });
}

// valgrind ends with a line like "==12== I   refs:      1,234" for each process.
double instructions_in(const CaseResult& result) {
  double total = 0;
  for (const std::string_view line :
       split_lines(result.evidence ? std::string_view(result.evidence->errors) : "")) {
    const std::string packed = replace_all(replace_all(std::string(line), " ", ""), ",", "");
    constexpr std::string_view label = "==Irefs:";
    if (const std::size_t at = packed.find(label); at != std::string::npos) {
      total += parse_number<double>(packed.substr(at + label.size())).value_or(0);
    }
  }
  if (total == 0) throw Error("valgrind gave no instruction count for {}", result.test->name);
  return total;
}

Program under_valgrind(Program program) {
  const Command valgrind{{require_valgrind(), "--tool=cachegrind", "--cache-sim=no",
                          "--trace-children=yes", "--cachegrind-out-file=/dev/null", "--vgdb=no",
                          "--main-stacksize={stack}000"}};
  program.pattern.words = valgrind.with(program.pattern.words).words;
  program.runtime_memory_mib += 1024;
  return program;
}

Ratio exact_ratio(const Pair& pair) {
  const double ratio = pair.after / pair.before;
  return {ratio, ratio, ratio};
}

// Counts each case once, with programs that run under valgrind. The counts repeat, so the interval
// has no width.
void count_instructions(OpenProblem& open, std::span<const CaseRef> cases, const Program& before,
                        const Program& after, Timing& timing) {
  Context& context = open.context();
  Limits limits = open.limits();
  limits.cpu_seconds = limits.cpu_seconds * 100 + 10;
  const CaseJudge case_judge(context.toolchain, open.problem(), limits);
  timing.cases.resize(cases.size());
  context.workers.for_each(cases.size(), [&](Worker& worker, std::size_t index) {
    const CaseRef& test = cases[index];
    context.observer.status(
        fmt::format("counting {} of {}  {}", index + 1, cases.size(), test->name));
    const Pair counts{instructions_in(passed(case_judge.judge(worker, before, test))),
                      instructions_in(passed(case_judge.judge(worker, after, test)))};
    timing.cases[index] = {test->name, counts, exact_ratio(counts)};
  });
  for (const CaseTiming& counted : timing.cases) {
    timing.total.before += counted.typical.before;
    timing.total.after += counted.typical.after;
  }
  timing.pairs = 1;
  timing.ratio = exact_ratio(timing.total);
  sort_by_change(timing.cases);
}

// The CPU time of an empty program in the solution's language, if there is one.
std::optional<double> startup_ms(Context& context, const fs::path& solution) {
  const Language* language = context.toolchain.sources_of(solution).language;
  if (language != nullptr && language->empty_program.empty()) return std::nullopt;
  // An executable's language is unknown, and it starts no faster than `true` by much.
  const Build empty = language != nullptr ? context.toolchain.build_empty_program(*language)
                                          : context.toolchain.build("/bin/true");
  if (!empty.program) return std::nullopt;
  std::vector<double> times(9);
  for (double& time : times) {
    time = context.workers.first().runner.run({empty.program->command({}), {}}).usage.cpu_ms;
  }
  return median_of(times);
}

void compare_scores(const RunResult& before, const RunResult& after, Timing& timing) {
  std::vector<Pair> pairs;
  for (std::size_t i = 0; i < before.cases.size(); ++i) {
    const CaseResult& old = before.cases[i];
    if (!old.score || !after.cases[i].score) {
      throw Error("{} has no score to compare; give a --scorer", old.test->name);
    }
    // A failed case has no cost.
    if (!timing.more_is_better && (is_failure(old.verdict) || is_failure(after.cases[i].verdict))) {
      continue;
    }
    const Pair pair = pairs.emplace_back(Pair{*old.score, *after.cases[i].score});
    timing.total = {timing.total.before + pair.before, timing.total.after + pair.after};
    if (pair.after != pair.before) {
      ++((pair.after > pair.before) == timing.more_is_better ? timing.wins : timing.losses);
    }
    const double ratio =
        pair.after == pair.before
            ? 1
            : bounded_ratio(1 + (pair.after - pair.before) / std::abs(pair.before));
    timing.cases.push_back({old.test->name, pair, {ratio, ratio, ratio}});
  }
  if (pairs.size() < 2) {
    throw Error("comparing scores needs two scored cases or more, to tell a change from noise");
  }
  timing.pairs = pairs.size();
  timing.ratio = score_ratio(pairs);
  std::ranges::stable_sort(timing.cases, std::greater(), [](const CaseTiming& test) {
    return std::abs(std::log(test.ratio.value));
  });
}

}  // namespace

fs::path require_valgrind() {
  if (std::optional<fs::path> valgrind = find_program("valgrind")) return *valgrind;
  throw Error(
      "--instructions needs valgrind, which is not installed; on Debian: sudo apt-get install "
      "valgrind");
}

Measure ComparePlan::measure_for(const Problem& problem) const {
  if (by == "score" && counts_instructions) throw Error("--by score allows no --instructions");
  if (counts_instructions) return Measure::instructions;
  return by == "score" || (by.empty() && problem.is_heuristic()) ? Measure::score
                                                                 : Measure::cpu_time;
}

bool can_be_compared(const RunResult& run, Measure measure) {
  return !is_failure(run.verdict()) ||
         (measure == Measure::score && !run.compile_error && run.verdict() != Verdict::JE);
}

ComparisonResult compare_solutions(OpenProblem& open, std::span<const CaseRef> cases,
                                   const Contender& before, const Contender& after,
                                   const ComparePlan& plan) {
  const Problem& problem = open.problem();
  const Measure measure = plan.measure_for(problem);
  const bool by_score = measure == Measure::score;
  const double usual_threshold =
      by_score ? usual_score_threshold_percent : usual_time_threshold_percent;
  Timing timing{.problem = problem.name,
                .old_name = before.run.solution,
                .new_name = after.run.solution,
                .measure = measure,
                .threshold = plan.threshold_percent.value_or(usual_threshold) / 100,
                .old_memory_kib = before.run.peak_memory_kib(),
                .new_memory_kib = after.run.peak_memory_kib(),
                .more_is_better = by_score && !problem.minimises};
  if (by_score) {
    compare_scores(before.run, after.run, timing);
  } else if (measure == Measure::instructions) {
    count_instructions(open, cases, under_valgrind(before.build.program.value()),
                       under_valgrind(after.build.program.value()), timing);
  } else {
    time_both(open, before, after, plan.seconds, timing);
    sort_by_change(timing.cases);
    if (const std::optional<double> startup = startup_ms(open.context(), after.source)) {
      timing.startup_share = *startup * static_cast<double>(cases.size()) /
                             std::max(timing.total.before, timing.total.after);
    }
  }
  // In these problems a failed case may not show in the mean of the scores.
  const bool hides_failures = by_score && (problem.is_heuristic() || problem.minimises);
  return {timing, hides_failures && after.run.count(Verdict::AC) < before.run.count(Verdict::AC)};
}

}  // namespace judge
