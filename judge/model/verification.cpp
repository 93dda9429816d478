#include "model/verification.hpp"

#include <algorithm>

namespace judge {

Verification::Status Verification::status() const {
  const auto blames_package = [](const CaseResult& result) {
    return result.verdict == Verdict::JE || result.interactor_failed;
  };
  const auto has_judge_error = [&](const SubmissionCheck& check) {
    return check.run && (check.run->total.verdict == Verdict::JE ||
                         std::ranges::any_of(check.run->cases, blames_package));
  };
  if (!all_faults().empty() || std::ranges::any_of(submissions, has_judge_error)) {
    return Status::package_at_fault;
  }
  if (count(SubmissionCheck::Outcome::missed) > 0) return Status::submission_failed;
  return gaps.empty() && count(SubmissionCheck::Outcome::skipped) == 0 ? Status::ok
                                                                       : Status::partial;
}

std::size_t Verification::count(SubmissionCheck::Outcome outcome) const {
  return std::ranges::count(submissions, outcome, &SubmissionCheck::outcome);
}

std::string Verification::all_faults() const {
  Words all = inputs.faults;
  append(all, faults);
  return join(all, "\n");
}

}  // namespace judge
