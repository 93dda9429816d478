#pragma once

#include <functional>
#include <vector>

#include "toolchain/toolchain.hpp"
#include "workspace/open_problem.hpp"
#include "workspace/targets.hpp"

namespace judge {

// The files of one submission that make its program.
struct SubmissionFiles {
  fs::path root;   // The submission itself, or a tidied copy of it under the same name.
  Words left_out;  // Tests, links, the folders of tools, and what lies beside a zip.
};

// Unpacks a zip, leaves out what is no part of the program, and mends names such as SUM.PY. Links
// are left out too, since one could lead to an answer. It is an error if the rest is empty or very
// large.
SubmissionFiles submission_files(const Toolchain& toolchain, const fs::path& submission);

// Of their names and files.
std::string submissions_hash(const Toolchain& toolchain, const Paths& submissions,
                             const BuildOptions& options);

// The one that --cases names, or else the cases near the submissions.
Target problem_to_grade_on(const fs::path& place, const std::string& cases);

// The files and subfolders of a folder or a zip, one a submission, in the order of their names.
Paths list_handed_in(Context& context, const fs::path& place, const Problem& problem);

struct HandedIn {
  Build build;
  fs::path root;         // Of its files, which may be a copy.
  std::string remark{};  // On those that are not used.

  // The text, without the folder in which it was found or copied.
  std::string with_short_paths(std::string text) const;
};

// What keeps it from being one program is a compile error. An Error is no fault of its author's.
HandedIn build_handed_in(OpenProblem& open, const fs::path& submission, BuildOptions options);

struct GradePlan {
  Paths submissions;
  std::vector<CaseRef> cases;
  BuildOptions options;
  bool keeps_first_failure = false;  // With its evidence.
  // Gets each submission's run once, in any order, and one at a time.
  std::function<void(std::size_t index, RunResult run)> on_run;
};

// Builds and judges the submissions on all workers. After Ctrl-C, those that are not finished get a
// JE that says so.
void grade_all(OpenProblem& open, const GradePlan& plan);

}  // namespace judge
