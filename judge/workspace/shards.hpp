#pragma once

#include <string>
#include <vector>

#include "model/report.hpp"
#include "workspace/open_problem.hpp"

namespace judge {

// A run can be split into shards that different machines judge. Each shard's report holds hashes of
// the whole work, which are the same on every machine that has the same files, wherever they lie.

// Of a file, or of a folder's files and their names.
std::string content_hash(const fs::path& path);

// Of the cases, and of the programs and settings that rule on them.
std::string cases_hash(const Problem& problem, const std::vector<CaseRef>& cases);

// Adds one solution's run on all the selected cases to the label. Returns what its report must hold
// for the shards to be aggregated together.
std::shared_ptr<const WholeRun> label_shard(ShardLabel& label, const OpenProblem& open,
                                            const fs::path& solution, const BuildOptions& options,
                                            const std::vector<CaseRef>& cases);

// Puts shards together as if they had been one run. It is an error if one is missing or repeated,
// or if they are not of the same work. The problem, if `known`, supplies what reports cannot hold.
Report merge_reports(std::vector<Report> reports, const OpenProblem* known);

}  // namespace judge
