#pragma once

#include "formats/icpc/package_source.hpp"

namespace judge {

// Reads submissions/, with what each is meant to get: by its folder, by submissions.yaml, and by
// DOMjudge's @EXPECTED_RESULTS@ in its source. The cases must have been read.
void read_submissions(PackageSource& package);

// Nothing if the format gives the folder no meaning.
std::optional<Expectation> folder_expectation(const std::string& folder, bool legacy);

}  // namespace judge
