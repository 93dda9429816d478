#include "authoring/verify.hpp"

#include <fmt/core.h>

#include "base/units.hpp"
#include "judging/new_cases/validators.hpp"

namespace judge {
namespace {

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
        validators.objection(context.workers.first(), test->input, *test->settings)) {
      continue;
    }
    check.faults.push_back(test->name + ": every validator accepts it");
  }
  return check;
}

void verify_submissions(OpenProblem& open, const std::function<void(SubmissionCheck)>& on_check) {
  Context& context = open.context();
  const std::vector<Submission>& submissions = open.problem().submissions;
  open.case_judge();  // A broken checker is an error even if every submission is skipped.
  std::vector<Build> builds(submissions.size());
  Words skipped(submissions.size());
  context.workers.for_each(submissions.size(), [&](Worker&, std::size_t index) {
    try {
      if (!submissions[index].expectation) {
        throw Unavailable("no verdict is supported for its folder");
      }
      builds[index] = context.toolchain.build(submissions[index].source);
    } catch (const Unavailable& reason) {
      skipped[index] = reason.what();
    }
    return Next::go_on;
  });
  for (std::size_t i = 0; i < submissions.size(); ++i) {
    SubmissionCheck check{.name = submissions[i].name,
                          .reason = skipped[i],
                          .is_accepted = submissions[i].is_accepted()};
    if (skipped[i].empty()) {
      check.run =
          open.judge({shown_path(submissions[i].source), builds[i]}, {open.problem().cases});
      check.reason = submissions[i].expectation->breach(*check.run).value_or("");
      using enum SubmissionCheck::Outcome;
      check.outcome = check.reason.empty() ? as_expected : missed;
      if (check.reason.empty()) note_thin_margin(context, open.problem(), check);
    }
    on_check(std::move(check));
  }
}

}  // namespace judge
