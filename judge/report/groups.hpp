#pragma once

#include <string>
#include <vector>

#include "model/result.hpp"
#include "model/verification.hpp"
#include "report/style.hpp"

namespace judge {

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
struct GroupTable {
  struct Cell {
    std::string text;
    Verdict verdict = Verdict::RAN;
  };
  struct Row {
    std::string name;
    std::vector<Cell> cells;
  };
  explicit GroupTable(const Verification& verification);

  Words columns;
  std::vector<Row> rows;
};

std::string group_table_text(const GroupTable& table, const Screen& screen);

// The least and the greatest time limit that the submissions allow, each with its arithmetic.
Words time_limit_sentences(const Verification& verification);

}  // namespace judge
