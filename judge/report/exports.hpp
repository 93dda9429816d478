#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/file_text.hpp"
#include "model/measurements.hpp"
#include "model/report.hpp"
#include "model/result.hpp"
#include "model/verification.hpp"
#include "report/grade_table.hpp"
#include "report/style.hpp"

namespace judge {

std::string report_as_json(const Report& report);
std::string verifications_as_json(const std::vector<Verification>& verifications);
std::string timing_as_json(const Timing& timing);
std::string shape_as_json(const std::string& text, bool is_confirmed, const Words& unread,
                          const Words& guessed);

// What `test --json` or `grade --json` wrote, in any release.
Report read_report(const fs::path& file);

// One suite for each run. JE is an error, RAN is skipped, and a compile error is one failed test.
std::string runs_as_junit(const std::vector<RunResult>& runs);

// One suite for each package, with a test for the package itself and one for each submission.
std::string verifications_as_junit(const std::vector<Verification>& verifications);

// Each is one page with no script, which loads nothing.
std::string runs_as_html(const std::vector<RunResult>& runs);
std::string grades_as_html(const std::vector<GradeRow>& rows);
std::string verifications_as_html(const std::vector<Verification>& verifications);
std::string timing_as_html(const Timing& timing);

// The class in page.css for red, green or yellow.
std::string_view tone_of(Colour colour);

// As SVG: each case's CPU time, on a log scale up to the limit.
std::string time_chart(const RunResult& run);

// As SVG: the whole ratio, then those of the cases that changed most, with their intervals.
std::string ratio_chart(const Timing& timing);

// As SVG: each submission's slowest time, on a log scale, against the limit.
std::string submission_chart(const Verification& verification);

}  // namespace judge
