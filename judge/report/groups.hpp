#pragma once

#include <string>
#include <vector>

#include "model/result.hpp"
#include "model/verification.hpp"
#include "report/style.hpp"

namespace judge {

// Text as the user wrote it, for a terminal or a page to make safe and to colour.
struct TableCell {
  std::string text;
  Colour colour = Colour::none;
};
using TableRow = std::vector<TableCell>;
using Table = std::vector<TableRow>;  // The first row holds the headings.

std::vector<std::size_t> column_widths(const Table& table);

inline TableCell verdict_cell(Verdict verdict) {
  return {std::string(name_of(verdict)), colour_of(verdict)};
}

// OK, PARTIAL or FAILED.
TableCell status_cell(const Verification& verification);

// The groups that get a line or a column: the samples and the subtasks, two levels deep at most.
std::vector<const GroupResult*> shown_groups(const GroupResult& root);

inline std::string column_heading(const std::string& group) {
  return group.starts_with("secret/") ? group.substr(7) : group;
}

// "30 of 100", or "30" if there is no maximum, or nothing if there is no score.
std::string score_of(const GroupResult& group);

// A line for each group of a scored run.
std::string group_lines(const RunResult& run, const Screen& screen);

// A row for each submission that ran, and a column for each shown group.
Table group_table(const Verification& verification);
std::string group_table_text(const Table& table, const Screen& screen);

// The least and the greatest time limit that the submissions allow, each with its arithmetic.
Words time_limit_sentences(const Verification& verification);

}  // namespace judge
