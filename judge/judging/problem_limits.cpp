#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <functional>

#include "base/hash.hpp"
#include "base/text.hpp"
#include "base/units.hpp"
#include "judging/scheduler.hpp"
#include "judging/solution.hpp"

namespace judge {
namespace {

constexpr double longest_accepted_seconds = 60;

double limit_for_slowest(double slowest_ms, const StatedLimits& stated) {
  const double steps = std::ceil(slowest_ms / 1000 * stated.accepted_margin / stated.resolution);
  return std::max(steps, 1.0) * stated.resolution;
}

// All that decides how long the submissions take, and whether they pass.
std::string timing_key(Context& context, const Problem& problem,
                       const std::vector<Submission>& submissions, const Limits& limits) {
  Words parts{problem.folder,
              fmt::format("{} {} {} {}", limits.memory_mib, limits.output_bytes,
                          problem.limits.accepted_margin, problem.limits.resolution)};
  for (const CaseRef& test : problem.cases) {
    const CaseSettings& settings = *test->settings;
    append(parts, {file_stamp(test->input), file_stamp(test->answer), settings.fingerprint(),
                   hash_of_parts(settings.checker_arguments), settings.comparison.fingerprint()});
    for (const std::string& file : files_of(test->files)) parts.push_back(file_stamp(file));
  }
  std::vector<ProgramSpec> programs = problem.ruling_programs();
  for (const Submission& submission : submissions) {
    programs.push_back(submission.program);
    for (const CaseRef& test : problem.cases) {
      parts.emplace_back(submission.bounds_limit_on(test->name) ? "timed" : "");
    }
  }
  parts.push_back(included_fingerprint(problem));
  for (const ProgramSpec& program : programs) {
    // A program that the user names may lie in a folder of any size.
    parts.push_back(program.named_by_user
                        ? context.toolchain.sources_of(program.source).fingerprint()
                        : context.toolchain.fingerprint(program));
  }
  return hash_of_parts(parts);
}

struct Measurement {
  std::optional<double> slowest_ms;
  std::string doubt;  // How an accepted submission failed, if one did.
};

void measure(Context& context, const Problem& problem, const Submission& submission, Limits limits,
             Measurement& measured) {
  const bool accepted = submission.is_accepted();
  // A wrong solution may well loop for ever, and must not hold everything up.
  const auto must_fail = [](const Expectation& expected) {
    return expected.is_lower_bound && !expected.required.empty();
  };
  const bool is_trusted = accepted || std::ranges::none_of(submission.expectations, must_fail);
  limits.cpu_seconds = is_trusted
                           ? longest_accepted_seconds
                           : 2 * limit_for_slowest(measured.slowest_ms.value_or(0), problem.limits);
  Build build;
  try {
    build = build_for(context.toolchain, problem, {submission.source});
  } catch (const Unavailable& reason) {
    context.observer.note("{}: {} is not timed: {}", problem.name, submission.name, reason.what());
    return;
  }
  if (accepted && !build.program) measured.doubt = submission.name + " does not compile";
  if (!build.program) return;
  const std::vector<CaseRef> cases = filtered(
      problem.cases, [&](const CaseRef& test) { return submission.bounds_limit_on(test->name); });
  const RunPlan plan{
      .cases = cases, .stops_at_timeout = true, .purpose = "timing " + submission.name + "  "};
  for (const CaseResult& result :
       judge_cases(context, CaseJudge(context.toolchain, problem, limits), *build.program, plan)) {
    if (accepted && is_failure(result.verdict) && measured.doubt.empty()) {
      measured.doubt = fmt::format("{} gets {} on {}", submission.name, name_of(result.verdict),
                                   result.test->name);
    }
    if (result.verdict == Verdict::TLE || result.verdict == Verdict::JE) continue;
    measured.slowest_ms = std::max(measured.slowest_ms.value_or(0), result.usage.cpu_ms);
  }
}

// Only a measurement in which every accepted submission passed every case is remembered.
Measurement measure_submissions(Context& context, const Problem& problem, const Limits& limits) {
  std::vector<Submission> submissions = problem.submissions;
  std::erase_if(submissions, [](const Submission& submission) {
    return std::ranges::none_of(submission.expectations, &Expectation::is_lower_bound);
  });
  if (submissions.empty() || problem.cases.empty()) return {};
  const Cache& cache = context.toolchain.cache();
  const std::string entry = timing_key(context, problem, submissions, limits) + ".time";
  if (const auto known = parse_number<double>(cache.recall(entry).value_or(""))) return {known};

  context.observer.note("{}: no time limit is stated, so {} will be timed; -t gives one",
                        problem.name, counted(submissions.size(), "submission"));
  Measurement measured;
  // The accepted come first, since their times bound those of the others.
  std::stable_partition(submissions.begin(), submissions.end(),
                        std::mem_fn(&Submission::is_accepted));
  for (const Submission& submission : submissions) {
    measure(context, problem, submission, limits, measured);
  }
  if (measured.slowest_ms && measured.doubt.empty()) {
    cache.remember(entry, number_text(measured.slowest_ms.value()));
  }
  return measured;
}

double inferred_seconds(Context& context, const Problem& problem, const Limits& limits) {
  const auto [slowest_ms, doubt] = measure_submissions(context, problem, limits);
  double seconds = slowest_ms ? limit_for_slowest(*slowest_ms, problem.limits) : limits.cpu_seconds;
  if (!doubt.empty()) {
    seconds = std::max(seconds, limits.cpu_seconds);
    context.observer.note("{}: the time limit of {} s is only a guess, because {}", problem.name,
                          number_text(seconds), doubt);
  } else if (slowest_ms) {
    context.observer.note("{}: time limit of {} s inferred from the slowest submission's {}",
                          problem.name, number_text(seconds), duration_text(*slowest_ms));
  }
  return seconds;
}

}  // namespace

Limits limits_of(Context& context, const Problem& problem) {
  const StatedLimits& stated = problem.limits;
  Limits limits{.may_create_files = stated.may_create_files};
  if (stated.memory_mib) limits.memory_mib = std::llround(std::ceil(*stated.memory_mib));
  if (stated.output_mib) limits.output_bytes = std::llround(*stated.output_mib * mib);
  limits.cpu_seconds =
      stated.cpu_seconds ? *stated.cpu_seconds : inferred_seconds(context, problem, limits);
  return limits;
}

}  // namespace judge
