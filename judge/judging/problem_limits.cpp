#include "judging/problem_limits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "judging/scheduler.hpp"

namespace judge {
namespace {

constexpr double longest_accepted_seconds = 60;

double limit_for_slowest(double slowest_ms, const StatedLimits& stated) {
  const double steps = std::ceil(slowest_ms / 1000 * stated.accepted_margin / stated.resolution);
  return std::max(steps, 1.0) * stated.resolution;
}

std::string timing_key(const Problem& problem, const std::vector<Submission>& submissions) {
  Words parts{"slowest", problem.folder};
  for (const CaseRef& test : problem.cases) parts.push_back(file_stamp(test->input));
  for (const Submission& submission : submissions) {
    for (const fs::path file : files_of(submission.source)) parts.push_back(file_stamp(file));
  }
  return hash_of_parts(parts);
}

std::optional<double> measure_slowest_ms(Context& context, const Problem& problem,
                                         const std::vector<Submission>& submissions,
                                         Limits limits) {
  std::optional<double> slowest;
  for (const Submission& submission : submissions) {
    const bool accepted = submission.is_accepted();
    if (!accepted && !slowest) break;
    // A wrong solution may well loop for ever, and must not hold everything up.
    limits.cpu_seconds = accepted ? longest_accepted_seconds
                                  : 2 * limit_for_slowest(slowest.value_or(0), problem.limits);
    Build build;
    try {
      build = context.toolchain.build(submission.source);
    } catch (const Unavailable&) {
      continue;
    }
    if (!build.program) continue;
    const CaseJudge case_judge(context.toolchain, problem, limits);
    for (const CaseResult& result :
         judge_cases(context, case_judge, *build.program, {problem.cases, accepted})) {
      if (result.verdict == Verdict::TLE || result.verdict == Verdict::JE) continue;
      slowest = std::max(slowest.value_or(0), result.usage.cpu_ms);
    }
  }
  return slowest;
}

std::optional<double> slowest_ms(Context& context, const Problem& problem, const Limits& limits) {
  std::vector<Submission> submissions = problem.submissions;
  std::erase_if(submissions, std::not_fn(&Submission::sets_time_limit));
  if (submissions.empty()) return std::nullopt;
  const fs::path remembered =
      context.toolchain.cache().place(timing_key(problem, submissions) + ".time");
  if (const auto known = parse_number<double>(read_start(remembered, 64))) return known;
  const std::optional<double> slowest = measure_slowest_ms(context, problem, submissions, limits);
  if (slowest) replace_file(remembered, number_text(*slowest));
  return slowest;
}

}  // namespace

Limits limits_of(Context& context, const Problem& problem) {
  const StatedLimits& stated = problem.limits;
  Limits limits;
  if (stated.memory_mib) limits.memory_mib = std::llround(std::ceil(*stated.memory_mib));
  if (stated.output_mib) limits.output_bytes = std::llround(*stated.output_mib * mib);
  if (stated.cpu_seconds) {
    limits.cpu_seconds = *stated.cpu_seconds;
  } else if (const std::optional<double> slowest = slowest_ms(context, problem, limits)) {
    limits.cpu_seconds = limit_for_slowest(*slowest, stated);
    context.observer.note(
        fmt::format("{}: time limit of {} s inferred from the slowest submission's {}",
                    problem.name, number_text(limits.cpu_seconds), duration_text(*slowest)));
  }
  return limits;
}

}  // namespace judge
