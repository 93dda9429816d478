#pragma once

#include <functional>
#include <memory>

#include "authoring/case_survey.hpp"
#include "formats/export/exported.hpp"
#include "model/verification.hpp"
#include "toolchain/toolchain.hpp"
#include "workspace/open_problem.hpp"

namespace judge {

// Hears of each part as soon as it is checked.
struct VerifyProgress {
  std::function<void(const InputCheck&)> on_inputs;
  std::function<void(const SubmissionCheck&)> on_submission;
};

// Patterns for what to check. Without any, it is all.
struct VerifyScope {
  Words cases{};
  Words submissions{};
  bool warns = true;  // Of weak spots.
  // If set, it gets the survey behind those warnings, so that nobody has to read all cases again.
  std::shared_ptr<const CaseSurvey>* survey = nullptr;

  // A group's name needs no "secret/". It is an error if a pattern matches nothing.
  std::vector<CaseRef> cases_of(const Problem& problem) const;
};

// Every case must have an answer and a valid input, every invalid input be rejected, and every
// submission get the verdicts that it is meant to.
Verification verify_package(OpenProblem& open, const VerifyProgress& progress,
                            const VerifyScope& scope = {});

// Returns the zip to write, which is `output` unless that is empty. It refuses what it can before
// the work of verifying. `source` is the folder or the zip that the problem came from.
fs::path prepare_export(const Problem& problem, const fs::path& source, const std::string& output);

// Writes the zip that the target imports, from a problem that has been verified. It is an error,
// and nothing is written, if the target would judge it differently.
void export_problem(OpenProblem& open, const Verification& verification, ExportTarget target,
                    const fs::path& zip);

// An error unless the file really is one of the stranger's.
void require_exportable(const fs::path& file, const Stranger& stranger);

// Whatever a C or C++ source needs from outside its folder, such as testlib.h, is put into it.
ProgramTools program_tools(const Toolchain& toolchain);

}  // namespace judge
