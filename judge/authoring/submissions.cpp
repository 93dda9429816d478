#include "authoring/submissions.hpp"

#include <algorithm>

#include "judging/selection.hpp"

namespace judge {

std::vector<Submission> matching_submissions(const Problem& problem, const Words& patterns) {
  const auto matches = [](const std::string& pattern, const Submission& submission) {
    return glob_match(pattern, submission.name) ||
           glob_match(pattern, last_part(submission.name)) ||
           lies_in(submission.source, full_path(pattern)) ||
           glob_match((fs::path(pattern) / "*").native(), submission.name);
  };
  for (const std::string& pattern : patterns) {
    if (std::ranges::none_of(problem.submissions, std::bind_front(matches, pattern))) {
      throw Error("no submission matches '{}'; {} has {}", pattern, problem.name,
                  listed(mapped(problem.submissions, &Submission::name)));
    }
  }
  return filtered(problem.submissions, [&](const Submission& submission) {
    return patterns.empty() || std::ranges::any_of(patterns, [&](const std::string& pattern) {
             return matches(pattern, submission);
           });
  });
}

std::vector<SubmissionBuild> build_submissions(OpenProblem& open,
                                               const std::vector<Submission>& submissions) {
  std::vector<SubmissionBuild> builds(submissions.size());
  open.context().workers.for_each(submissions.size(), [&](Worker&, std::size_t index) {
    auto& [build, skip_reason] = builds[index];
    try {
      skip_reason = submissions[index].skip_reason;
      if (skip_reason.empty()) build = open.build({submissions[index].source});
    } catch (const Unavailable& reason) {
      skip_reason = reason.what();
    }
  });
  return builds;
}

}  // namespace judge
