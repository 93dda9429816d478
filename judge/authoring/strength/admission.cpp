#include "authoring/strength/admission.hpp"

#include <fmt/core.h>

#include "workspace/new_cases/case_store.hpp"

namespace judge {
namespace {

// Where each case has points of its own, one more changes the scores.
void require_scores_to_stay(const Problem& problem, const Group* group, const fs::path& folder) {
  using enum AggregationRule::Scores;
  if (!problem.is_scored || group == nullptr ||
      (group->rule.scores != sum && group->rule.scores != average)) {
    return;
  }
  const auto expects_score = [](const Submission& submission) {
    return std::ranges::any_of(submission.expectations,
                               [](const Expectation& each) { return each.score.has_value(); });
  };
  const auto adds_to_total = [](const CaseRef& test) {
    return test->scoring && !test->scoring->is_bounded;
  };
  if (std::ranges::any_of(problem.submissions, expects_score) ||
      std::ranges::any_of(group->cases, adds_to_total)) {
    throw Error(
        "each case of {} has points of its own, so new ones in {} would change the "
        "scores; name a folder outside the cases, and move them in yourself",
        group->name, shown_path(folder));
  }
}

// Its path from the folder of secret cases, or an empty one if it lies elsewhere.
fs::path among_secret_cases(const Problem& problem, const fs::path& folder) {
  const fs::path secret = problem.save.cases.path.parent_path();
  if (secret.empty() || folder.empty()) return {};
  const fs::path place = fs::weakly_canonical(full_path(folder));
  return really_lies_in(place, secret) ? place.lexically_relative(fs::weakly_canonical(secret))
                                       : fs::path();
}

}  // namespace

void require_cases_to_count(const Problem& problem, const fs::path& folder) {
  const fs::path inside = among_secret_cases(problem, folder);
  if (inside.empty()) return;
  if (contains(inside, "generated")) {
    throw Error("`judge gen` would remove cases from {}; name another folder", shown_path(folder));
  }
  const std::string top = inside.begin()->string();
  if (const Words subtasks = problem.subtasks(); !subtasks.empty() && !contains(subtasks, top)) {
    throw Error("cases in {} would be in no subtask; name the folder of {}", shown_path(folder),
                join(subtasks, " or "));
  }
  const Group* own = problem.root.find("secret/" + top);
  require_scores_to_stay(problem, own != nullptr ? own : problem.root.find("secret"), folder);
}

TargetGroup target_group_of(const Problem& problem, const fs::path& folder,
                            const std::vector<CaseRef>& chosen) {
  std::vector<CaseGroup> groups = groups_with_bounds(problem);
  const fs::path inside = among_secret_cases(problem, folder);
  if (inside.empty()) {
    prefer(groups, [&](const CaseGroup& group) { return contains(group.cases, chosen.back()); });
    return {groups.back(), groups.back().cases.back()->settings, groups.back().name + '/'};
  }
  const std::string name = "secret/" + inside.begin()->string();
  const auto own = problem.save.groups.find(inside.begin()->string());
  const std::shared_ptr<CaseSettings> settings =
      own == problem.save.groups.end() ? problem.settings : own->second.settings;
  prefer(groups, [&](const CaseGroup& group) {
    return problem.is_scored
               ? group.name == name
               : group.cases[0]->settings->validator_arguments == settings->validator_arguments;
  });
  return {groups.back(), settings, name + '/'};
}

Admission::Admission(OpenProblem& open, const Verification& verification, const TargetGroup& target)
    : open_(open),
      verification_(verification),
      target_(target),
      answer_validators_(open.context(), open.problem().answer_validators),
      builds_(build_submissions(open, open.problem().submissions)) {}

std::string Admission::objection_to(const MissingCase& added) const {
  const Capture input = Capture::of(added.input);
  const Capture answer = Capture::of(added.answer);
  const CaseRef test =
      make_case({target_.prefix + added.name, input.path(), answer.path(), "", target_.settings});
  WorkerPool& workers = open_.context().workers;
  Words objections(builds_.size());
  workers.for_each(builds_.size(), [&](Worker& worker, std::size_t index) {
    objections[index] = objection_of(worker, index, test);
  });
  objections.push_back(answer_validators_.answer_objection(workers.first(), *test).value_or(""));
  std::erase(objections, "");
  return join(objections, "; ");
}

// To fail in a group that it has passed so far would change the score or the verdict that it is
// meant to get. If it does not get those yet, that failure may be just what is missing.
bool Admission::may_get(const Submission& submission, const CaseRef& test, Verdict verdict) const {
  const auto check =
      std::ranges::find(verification_.submissions, submission.name, &SubmissionCheck::name);
  const auto is_failure_in_group = [&](const CaseResult& result) {
    return is_failure(result.verdict) && contains(target_.group.cases, result.test);
  };
  const bool may_fail_in_group = check != verification_.submissions.end() && check->run &&
                                 (check->outcome == SubmissionCheck::Outcome::missed ||
                                  std::ranges::any_of(check->run->cases, is_failure_in_group));
  return std::ranges::all_of(submission.expectations, [&](const Expectation& expected) {
    const bool is_exact = expected.score || !expected.overall.empty() || expected.is_partial ||
                          expected.needs_acceptance;
    return !expected.covers(test->name) ||
           (expected.permits(verdict) && (!is_exact || may_fail_in_group));
  });
}

std::string Admission::objection_of(Worker& worker, std::size_t index, const CaseRef& test) const {
  const Submission& submission = open_.problem().submissions[index];
  const std::optional<Program>& program = builds_[index].build.program;
  if (!program) return {};
  const Verdict verdict = open_.case_judge().judge(worker, *program, test, no_evidence).verdict;
  if (!is_failure(verdict) || may_get(submission, test, verdict)) return {};
  return fmt::format("{} gets {} on it", submission.name, name_of(verdict));
}

void save_new_cases(Context& context, const fs::path& folder, Strength& strength) {
  const CaseFolder place{full_path(folder), full_path(folder)};
  for (MissingCase& added : strength.new_cases) {
    if (!added.objection.empty()) {
      context.observer.note("an input{} is not saved as a case, since {}. {}",
                            preceded(" with ", added.bound), added.objection,
                            keep_aside(context, ".judge/found", "objected", added.input));
    } else if (const auto saved =
                   keep_case(context, place, added.kind() + '-', added.input, added.answer)) {
      added.saved_as = shown_path(saved->input);
    }
  }
}

}  // namespace judge
