#pragma once

#include "base/file_text.hpp"
#include "model/report.hpp"

namespace judge {

// What `test --json` or `grade --json` wrote, in any release.
Report read_report(const fs::path& file);

}  // namespace judge
