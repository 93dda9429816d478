#pragma once

#include "base/file_text.hpp"
#include "base/text.hpp"
#include "model/problem.hpp"

namespace judge {

// Finds the inputs among the files, gives each its answer, and names every file that is left over
// and could change a verdict. New cases are to go beside them. It returns the programs among the
// files, of which only the caller can tell whether they are used.
Words pair_plain_files(Problem& problem, const Words& files);

// Those of the folder's files that would be inputs.
Words inputs_among(const fs::path& folder, const Words& files);

// The cases in test/ and tests/ beside a source, together with the files beside it that share its
// name, such as a.in and a2.in for a.cpp.
Problem load_nearby_cases(const fs::path& source, const fs::path& cache);

constexpr const char* options_file_name = "judge.yaml";

// Sets where the options, the shape and the best scores are kept. `prefix` starts the paths of the
// first two: "cases/" gives cases/judge.yaml, and "a." gives a.judge.yaml.
void keep_records_in(Problem& problem, const std::string& prefix);

// Adds the cases and limits that the editor extension cph keeps for a source, in .cph/ beside it.
// The cases become derived files below `cache`.
void add_cph_cases(Problem& problem, const fs::path& source, const fs::path& cache);

}  // namespace judge
