#pragma once

#include "problem/problem.hpp"

namespace judge {

// Reads problem.yaml and finds the output validators.
// Returns the validator flags that a legacy package gives for all its cases.
Words read_package_metadata(Problem& problem);

// The programs of a package, each a file or a folder.
std::vector<fs::path> input_validators_of(const Problem& problem);
std::optional<fs::path> generator_named(const Problem& problem, const std::string& name);

// submissions/accepted/reference.*, or else the first accepted submission.
std::optional<fs::path> reference_of(const Problem& problem);

}  // namespace judge
