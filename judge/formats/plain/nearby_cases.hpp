#pragma once

#include "base/file_text.hpp"
#include "model/problem.hpp"

namespace judge {

// The cases in test/ and tests/ beside a source, together with the files beside it that share its
// name, such as a.in and a2.in for a.cpp.
Problem load_nearby_cases(const fs::path& source, const fs::path& cache);

}  // namespace judge
