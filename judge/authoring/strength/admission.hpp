#pragma once

#include "authoring/case_survey.hpp"
#include "authoring/submissions.hpp"
#include "model/verification.hpp"

namespace judge {

// Where new cases go, and so which of the validators' arguments they must meet.
struct TargetGroup {
  CaseGroup group;
  std::shared_ptr<CaseSettings> settings;
  std::string prefix;  // Of the names that its cases will have, such as "secret/g1/".
};

// A folder among the cases decides. Otherwise it is the last group that is among the chosen cases,
// which is usually the widest.
TargetGroup target_group_of(const Problem& problem, const fs::path& folder,
                            const std::vector<CaseRef>& chosen);

// An error if cases in that folder would be removed, would not count, or would change the scores.
void require_cases_to_count(const Problem& problem, const fs::path& folder);

// Says whether a package would still verify with one more case.
class Admission {
 public:
  Admission(OpenProblem& open, const Verification& verification, const TargetGroup& target);

  // Empty if there is none.
  std::string objection_to(const MissingCase& added) const;

 private:
  std::string objection_of(Worker& worker, std::size_t index, const CaseRef& test) const;
  bool may_get(const Submission& submission, const CaseRef& test, Verdict verdict) const;

  OpenProblem& open_;
  const Verification& verification_;
  const TargetGroup& target_;
  Validators answer_validators_;
  std::vector<SubmissionBuild> builds_;
};

// Saves the cases to which there is no objection, and the others' inputs under names that make no
// case.
void save_new_cases(Context& context, const fs::path& folder, Strength& strength);

}  // namespace judge
