#include "authoring/strength/admission.hpp"

#include <fmt/core.h>

#include "workspace/new_cases/case_store.hpp"

namespace judge {

TargetGroup target_group_of(const Problem& problem, const fs::path& folder,
                            const std::vector<CaseRef>& chosen) {
  std::vector<CaseGroup> groups = groups_with_bounds(problem);
  const fs::path place = folder.empty() ? "" : fs::weakly_canonical(full_path(folder));
  const fs::path secret = problem.save.cases.path.parent_path();
  if (secret.empty() || place.empty() || !really_lies_in(place, secret)) {
    prefer(groups, [&](const CaseGroup& group) { return contains(group.cases, chosen.back()); });
    return {groups.back(), groups.back().cases.back()->settings, groups.back().name + '/'};
  }
  const fs::path inside = place.lexically_relative(fs::weakly_canonical(secret));
  const std::string name = "secret/" + inside.begin()->string();
  if (contains(inside, "generated")) {
    throw Error("`judge gen` would remove cases from {}; name another folder", shown_path(folder));
  }
  const Words subtasks = problem.subtasks();
  if (!subtasks.empty() && !contains(subtasks, last_part(name))) {
    throw Error("cases in {} would be in no subtask; name the folder of {}", shown_path(folder),
                join(subtasks, " or "));
  }
  const Group* own = problem.root.find(name);
  const std::shared_ptr<CaseSettings> settings = own == nullptr ? problem.settings : own->settings;
  prefer(groups, [&](const CaseGroup& group) {
    return problem.is_scored
               ? group.name == name
               : group.cases[0]->settings->validator_arguments == settings->validator_arguments;
  });
  return {groups.back(), settings, name + '/'};
}

Admission::Admission(OpenProblem& open, const Verification& verification, const TargetGroup& target,
                     double patience_seconds)
    : open_(open),
      verification_(verification),
      target_(target),
      patience_seconds_(patience_seconds),
      answer_validators_(open.context(), open.problem().answer_validators),
      programs_(open.problem().submissions.size()) {
  open.context().workers.for_each(programs_.size(), [&](Worker&, std::size_t index) {
    const Submission& submission = open.problem().submissions[index];
    try {
      if (submission.skip_reason.empty()) {
        programs_[index] = open.build({submission.source}).program;
      }
    } catch (const Unavailable&) {
      // Verifying skips it too.
    }
  });
}

std::string Admission::objection_to(const MissingCase& added) const {
  const Capture input = Capture::of(added.input);
  const Capture answer = Capture::of(added.answer);
  const CaseRef test =
      make_case({target_.prefix + added.name, input.path(), answer.path(), "", target_.settings});
  WorkerPool& workers = open_.context().workers;
  Words objections(programs_.size());
  workers.for_each(programs_.size(), [&](Worker& worker, std::size_t index) {
    objections[index] = objection_of(worker, index, test);
  });
  objections.push_back(answer_validators_.answer_objection(workers.first(), *test).value_or(""));
  std::erase(objections, "");
  return join(objections, "; ");
}

bool Admission::has_failed_in_group(const Submission& submission) const {
  const auto check =
      std::ranges::find(verification_.submissions, submission.name, &SubmissionCheck::name);
  return check != verification_.submissions.end() && check->run &&
         std::ranges::any_of(check->run->cases, [&](const CaseResult& result) {
           return is_failure(result.verdict) && contains(target_.group.cases, result.test);
         });
}

// To fail where it has passed so far would change a score or a group's verdict that is expected.
std::string Admission::objection_of(Worker& worker, std::size_t index, const CaseRef& test) const {
  const Submission& submission = open_.problem().submissions[index];
  std::optional<Program> program = programs_[index];
  if (!program) return {};
  const auto may_get = [&](Verdict verdict) {
    return std::ranges::all_of(submission.expectations, [&](const Expectation& expected) {
      const bool is_exact = expected.score || !expected.overall.empty();
      return !expected.covers(test->name) ||
             (expected.permits(verdict) && (!is_exact || has_failed_in_group(submission)));
    });
  };
  if (may_get(Verdict::TLE)) program->most_seconds = patience_seconds_;
  const CaseResult result = open_.case_judge().judge(worker, *program, test, no_evidence);
  if (!is_failure(result.verdict) || may_get(result.verdict)) return {};
  return fmt::format("{} gets {} on it", submission.name, name_of(result.verdict));
}

void save_new_cases(Context& context, const fs::path& folder, Strength& strength) {
  const CaseFolder place{full_path(folder), full_path(folder)};
  for (MissingCase& added : strength.new_cases) {
    if (!added.objection.empty()) {
      context.observer.note("an input{} is not saved as a case, since {}. {}",
                            preceded(" with ", added.bound), added.objection,
                            keep_aside(context, ".judge/found", "objected", added.input));
    } else if (const auto saved =
                   keep_case(context, place, added.bound.empty() ? "mistake-" : "bound-",
                             added.input, added.answer)) {
      added.saved_as = shown_path(saved->input);
    }
  }
}

}  // namespace judge
