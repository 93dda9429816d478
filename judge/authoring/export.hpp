#pragma once

#include "formats/export/exported.hpp"
#include "model/verification.hpp"
#include "workspace/open_problem.hpp"

namespace judge {

// An export is meant to be passed on. So it is an error if the problem is not the user's own, and
// has a link that leads out of it.
void refuse_links_out(const Problem& problem);

// Writes the zip that the target imports, from a problem that has been verified. It is an error,
// and nothing is written, if the target would judge it differently.
void export_problem(OpenProblem& open, const Verification& verification, ExportTarget target,
                    const fs::path& zip);

}  // namespace judge
