#pragma once

#include "formats/export/exported.hpp"
#include "model/verification.hpp"
#include "workspace/open_problem.hpp"

namespace judge {

// Returns the zip to write, which is `output` unless that is empty. It refuses what it can before
// the work of verifying. `source` is the folder or the zip that the problem came from.
fs::path prepare_export(const Problem& problem, const fs::path& source, const std::string& output);

// Writes the zip that the target imports, from a problem that has been verified. It is an error,
// and nothing is written, if the target would judge it differently.
void export_problem(OpenProblem& open, const Verification& verification, ExportTarget target,
                    const fs::path& zip);

}  // namespace judge
