#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/result.hpp"
#include "report/groups.hpp"

namespace judge {

// What the table shows of one submission, which is far less than its run holds.
struct GradeRow {
  explicit GradeRow(const RunResult& run);

  std::string name;
  Verdict verdict;
  bool is_scored;
  std::optional<double> score;
  std::optional<double> max_score;
  std::vector<GroupResult> subtasks;
  std::size_t passed;
  std::size_t cases;
  std::optional<Usage> greatest;  // The most time and memory of any case. None if it never ran.
  std::string message;            // Why it never ran or has no total, such as a compile error.
  std::optional<CaseResult> first_failure;
  std::string remark;
  Words gaps;

  // One line: why it failed, and the remark.
  std::string reason() const;
};

// The rows under their headings. The name is the first cell, and the reason the last.
Table grade_cells(const std::vector<GradeRow>& rows);

// What the problem holds that was not judged, each thing once.
Words grade_gaps(const std::vector<GradeRow>& rows);

// Such as "30 submissions: 21 AC, 6 WA, 3 CE".
std::string grade_totals(const std::vector<GradeRow>& rows);

std::string grades_as_text(const std::vector<GradeRow>& rows, const Screen& screen);
std::string grades_as_csv(const std::vector<GradeRow>& rows);

// False once a column is added at the end, or a spreadsheet has saved it in its own way.
bool is_unedited_csv(std::string_view text);

}  // namespace judge
