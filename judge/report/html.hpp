#pragma once

#include <string>
#include <vector>

#include "model/result.hpp"
#include "model/timing.hpp"
#include "model/verification.hpp"
#include "report/grade_table.hpp"

namespace judge {

// Each is one page with no script, which loads nothing.
std::string runs_as_html(const std::vector<RunResult>& runs);
std::string grades_as_html(const std::vector<GradeRow>& rows);
std::string verifications_as_html(const std::vector<Verification>& verifications);
std::string timing_as_html(const Timing& timing);

}  // namespace judge
