#include "authoring/verify.hpp"

#include <fmt/core.h>
#include <algorithm>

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

InputCheck verify_inputs(Context& context, const Problem& problem, Words& gaps) {
  const Validators validators(context, problem);
  if (validators.empty()) {
    context.observer.note(problem.name + ": no input validator checks the inputs");
  }
  if (validators.size() < problem.validators.size()) {
    gaps.emplace_back("an input validator is skipped");
  }
  if (validators.empty() && !problem.invalid_inputs.empty()) {
    gaps.emplace_back("no validator checks the invalid inputs");
  }
  for (const Unused& unused : problem.unused) {
    if (unused.kind == Unused::Kind::gap_in_verify) {
      context.observer.note(problem.name + ": " + unused.message);
    }
    if (unused.kind != Unused::Kind::remark) gaps.push_back(unused.message);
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
      check.run = open.judge({shown_path(submissions[i].source), builds[i]},
                             {.cases = open.problem().cases,
                              .accepts_missing_cases = true,
                              .purpose = check.name + "  "});
      check.reason = submissions[i].expectation->breach(*check.run).value_or("");
      using enum SubmissionCheck::Outcome;
      check.outcome = check.reason.empty() ? as_expected : missed;
      if (check.reason.empty()) note_thin_margin(context, open.problem(), check);
    }
    on_check(std::move(check));
  }
}

}  // namespace

Verification verify_package(OpenProblem& open, const VerifyProgress& progress) {
  const Problem& problem = open.problem();
  Verification found{problem.name};
  found.inputs = verify_inputs(open.context(), problem, found.gaps);
  progress.on_inputs(found.inputs);
  verify_submissions(open, [&](SubmissionCheck check) {
    progress.on_submission(found.submissions.emplace_back(std::move(check)));
  });

  if (!problem.missing_cases.empty()) found.faults.push_back(problem.missing_cases);
  if (std::ranges::all_of(problem.cases, &TestCase::is_sample)) {
    found.faults.emplace_back("there is no secret case");
  }
  if (std::ranges::none_of(found.submissions, [](const SubmissionCheck& check) {
        return check.run && check.is_accepted;
      })) {
    found.faults.emplace_back("no accepted submission was run, so nothing confirms the answers");
  }
  return found;
}

}  // namespace judge
