#pragma once

#include "workspace/open_problem.hpp"

namespace judge {

// All of them if there is no pattern. A pattern is a glob on a submission's name, on its file's
// name, or on its folder, and it is an error if one matches nothing.
std::vector<Submission> matching_submissions(const Problem& problem, const Words& patterns);

struct SubmissionBuild {
  Build build;
  std::string skip_reason;  // If it is not to be run, or cannot be built here.
};

std::vector<SubmissionBuild> build_submissions(OpenProblem& open,
                                               const std::vector<Submission>& submissions);

}  // namespace judge
