#pragma once

#include "base/file_text.hpp"
#include "model/problem.hpp"

namespace judge {

// The cases in test/ and tests/ beside a source, together with the files beside it that share its
// name, such as a.in and a2.in for a.cpp.
Problem load_nearby_cases(const fs::path& source, const fs::path& cache);

constexpr const char* options_file_name = "judge.yaml";

// Sets where the judge keeps what it learns. The files that belong to one solution start like this.
void keep_records_in(Problem& problem, const std::string& prefix);

}  // namespace judge
