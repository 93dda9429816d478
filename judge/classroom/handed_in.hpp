#pragma once

#include <vector>

#include "workspace/open_problem.hpp"
#include "workspace/targets.hpp"

namespace judge {

// The one that --cases names, or else the cases near the submissions.
Target problem_to_grade_on(const fs::path& place, const std::string& cases);

// The files and subfolders of a folder or a zip, one a submission, in the order of their names.
std::vector<fs::path> list_handed_in(Context& context, const fs::path& place,
                                     const Problem& problem);

struct HandedIn {
  Build build;
  fs::path root;         // Of its files, which may be a copy.
  std::string remark{};  // On those that are not used.

  // The text, without the folder in which it was found or copied.
  std::string with_short_paths(std::string text) const;
};

// What keeps it from being one program is a compile error. An Error is no fault of its author's.
HandedIn build_handed_in(OpenProblem& open, const fs::path& submission, BuildOptions options);

}  // namespace judge
