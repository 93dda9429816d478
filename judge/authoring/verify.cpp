#include "authoring/verify.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "base/units.hpp"
#include "judging/new_cases/validators.hpp"

namespace judge {
namespace {

struct BuiltSubmission {
  Submission submission;
  Build build;
  std::optional<std::string> skipped;
};

std::vector<BuiltSubmission> build_all(Context& context, const Problem& problem) {
  std::vector<BuiltSubmission> submissions;
  for (const Submission& submission : problem.submissions) submissions.push_back({submission});
  context.workers.for_each(submissions.size(), [&](Worker&, std::size_t index) {
    auto& [submission, build, skipped] = submissions[index];
    if (!submission.expectation) {
      skipped = "no verdict is supported for its folder";
      return Next::go_on;
    }
    try {
      build = context.toolchain.build(submission.source);
    } catch (const Unavailable& reason) {
      skipped = reason.what();
    }
    return Next::go_on;
  });
  return submissions;
}

void note_thin_margin(Context& context, const Problem& problem, const SubmissionCheck& check) {
  const double margin = problem.limits.accepted_margin;
  if (!problem.limits.cpu_seconds || !check.run || !check.is_accepted) return;
  if (check.run->slowest_ms() * margin <= *problem.limits.cpu_seconds * 1000) return;
  context.observer.note(fmt::format(
      "{} is near the limit: {} × {} = {}, which is over the limit of {} s", check.name,
      duration_text(check.run->slowest_ms()), number_text(margin),
      duration_text(check.run->slowest_ms() * margin), number_text(*problem.limits.cpu_seconds)));
}

}  // namespace

InputCheck verify_inputs(Context& context, const Problem& problem) {
  const Validators validators(context, problem);
  if (validators.empty()) {
    context.observer.note(problem.name + ": no input validator checks the inputs");
  }
  for (const Unused& unused : problem.unused) {
    if (unused.only_for_verify) context.observer.note(problem.name + ": " + unused.message);
  }
  InputCheck check{validators.empty() ? 0 : problem.cases.size(), Words(problem.cases.size())};
  context.workers.for_each(problem.cases.size(), [&](Worker& worker, std::size_t index) {
    const CaseRef& test = problem.cases[index];
    context.observer.status("validating " + test->name);
    if (const auto objection = validators.objection(worker, test->input, *test->settings)) {
      check.faults[index] = test->name + " is invalid: " + *objection;
    } else if (test->answer.empty() && !problem.interactive) {
      check.faults[index] = test->name + " has no answer; `judge gen` writes it";
    }
    return Next::go_on;
  });
  std::erase(check.faults, "");
  for (const CaseRef& test : problem.invalid_inputs) {
    if (validators.empty() ||
        validators.objection(context.workers.first(), test->input, *test->settings))
      continue;
    check.faults.push_back(test->name + ": every validator accepts it");
  }
  return check;
}

void verify_submissions(OpenProblem& open, const std::function<void(SubmissionCheck)>& on_check) {
  Context& context = open.context();
  const Problem& problem = open.problem();
  for (const auto& [submission, build, skipped] : build_all(context, problem)) {
    if (skipped) {
      on_check({.name = submission.name, .reason = *skipped});
      continue;
    }
    RunResult run = open.judge({shown_path(submission.source), build}, {problem.cases});
    const std::optional<std::string> breach = submission.expectation->breach(run);
    using Outcome = SubmissionCheck::Outcome;
    SubmissionCheck check{submission.name, breach ? Outcome::missed : Outcome::as_expected,
                          breach.value_or(""), std::move(run), submission.is_accepted()};
    if (!breach) note_thin_margin(context, problem, check);
    on_check(std::move(check));
  }
}

}  // namespace judge
