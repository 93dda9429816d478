#pragma once

#include <vector>

#include "judging/open_problem.hpp"
#include "judging/targets/targets.hpp"

namespace judge {

// The one that --cases names, or else the cases near the submissions.
Target problem_to_grade_on(const fs::path& place, const std::string& cases);

// The files and subfolders of a folder or a zip, one a submission, in the order of their names.
std::vector<fs::path> list_handed_in(Context& context, const fs::path& place,
                                     const Problem& problem);

// It is an error if it is empty or very large, or has a link, which could lead to an answer.
void require_plain_files(const fs::path& root);

// What keeps it from being one program is a compile error. An Error is no fault of its author's.
Build build_handed_in(OpenProblem& open, const fs::path& submission, BuildOptions options);

// The text, without the folders in which the submission was found or unpacked.
std::string with_short_paths(std::string text, const fs::path& submission);

}  // namespace judge
