#pragma once

#include "formats/export/exported.hpp"

namespace judge {

// Adds data/, with group files under which the legacy grading gives the problem's own scores.
// Returns the output validator's flags that all cases share, which belong in problem.yaml.
Words export_cases(Exported& exported);

}  // namespace judge
