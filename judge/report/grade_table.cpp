#include "report/grade_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "base/printable.hpp"
#include "base/units.hpp"

namespace judge {
namespace {

Words subtask_names(const std::vector<GradeRow>& rows) {
  Words names;
  for (const GradeRow& row : rows) {
    for (const GroupResult& subtask : row.subtasks) {
      if (!contains(names, subtask.name)) names.push_back(subtask.name);
    }
  }
  return names;
}

// A subtask shows its score, or else its verdict.
std::string subtask_cell(const GradeRow& row, const std::string& name) {
  const auto subtask = std::ranges::find(row.subtasks, name, &GroupResult::name);
  if (subtask == row.subtasks.end()) return {};
  return subtask->score && name != "sample" ? score_text(*subtask->score)
                                            : std::string(name_of(subtask->verdict));
}

std::string score_cell(const std::optional<double>& score) {
  return score ? score_text(*score) : "";
}

// The one line that stands for a message: a compiler's first error, or else the first line.
std::string telling_line(std::string_view text, bool is_compilers) {
  const std::vector<std::string_view> lines = split_lines(trim(text));
  if (lines.empty()) return {};
  const auto error = std::ranges::find_if(lines, [](std::string_view line) {
    return contains_any(line, {"error", "Error", "undefined reference", "multiple definition"});
  });
  return shortened(is_compilers && error != lines.end() ? *error : lines[0], 300);
}

// Spreadsheets split at commas or at semicolons, and take some first characters for a formula.
std::string csv_text(std::string_view text) {
  std::string cell = trim(text).find_first_of("=+-@") == 0 ? "\"'" : "\"";
  while (!text.empty()) {
    const Glyph glyph = first_glyph(text);
    // Names in Persian and other scripts need invisible characters, so those stay as they are.
    cell += glyph.bytes > 1 ? std::string(text.substr(0, glyph.bytes))
                            : replace_all(glyph.shown, "\"", "\"\"");
    text.remove_prefix(glyph.bytes);
  }
  return cell + '"';
}

}  // namespace

GradeRow::GradeRow(const RunResult& run)
    : name(run.solution),
      verdict(run.verdict()),
      is_scored(run.is_scored),
      score(run.total.score),
      max_score(run.total.max_score),
      passed(run.count(Verdict::AC)),
      cases(run.selected),
      message(run.message()),
      remark(run.remark),
      gaps(run.gaps) {
  if (!run.cases.empty()) {
    greatest = {.cpu_ms = run.slowest_ms(), .memory_kib = run.peak_memory_kib()};
  }
  if (const CaseResult* failure = run.first_failure()) first_failure = *failure;
  if (message.empty()) message = run.total.message;
  for (const GroupResult* group : shown_groups(run.total)) {
    if (is_scored) subtasks.push_back({group->name, group->verdict, group->score});
  }
}

std::string GradeRow::reason() const {
  std::string cause = verdict == Verdict::RAN ? "a case has no answer to compare with" : "";
  if (first_failure) {
    cause =
        telling_line("case " + first_failure->test->name + ": " + first_failure->message, false);
  }
  if (!message.empty()) cause = telling_line(message, verdict == Verdict::CE);
  return cause + (cause.empty() || remark.empty() ? "" : "; ") + remark;
}

Table grade_cells(const std::vector<GradeRow>& rows) {
  const bool has_score = std::ranges::any_of(rows, &GradeRow::is_scored);
  const Words subtasks = subtask_names(rows);
  Table table{TableRow{{"submission"}, {"verdict"}}};
  if (has_score) table[0].push_back({"score"});
  table[0].push_back({"passed"});
  for (const std::string& name : subtasks) table[0].push_back({column_heading(name)});
  table[0].insert(table[0].end(), {{"time"}, {"memory"}, {""}});
  for (const GradeRow& row : rows) {
    TableRow& cells = table.emplace_back(TableRow{{row.name}, verdict_cell(row.verdict)});
    if (has_score) cells.push_back({score_cell(row.score)});
    cells.push_back({fmt::format("{} of {}", row.passed, row.cases)});
    for (const std::string& name : subtasks) cells.push_back({subtask_cell(row, name)});
    cells.push_back({row.greatest ? duration_text(row.greatest->cpu_ms) : ""});
    cells.push_back({row.greatest ? memory_text(row.greatest->memory_kib) : ""});
    cells.push_back({row.reason()});
  }
  return table;
}

Words grade_gaps(const std::vector<GradeRow>& rows) {
  std::set<std::string> gaps;
  for (const GradeRow& row : rows) gaps.insert(row.gaps.begin(), row.gaps.end());
  return {gaps.begin(), gaps.end()};
}

std::string grade_totals(const std::vector<GradeRow>& rows) {
  std::map<Verdict, std::size_t> counts;
  for (const GradeRow& row : rows) ++counts[row.verdict];
  Words parts;
  for (const auto& [verdict, count] : counts) {
    parts.push_back(fmt::format("{} {}", count, name_of(verdict)));
  }
  return counted(rows.size(), "submission") + (parts.empty() ? "" : ": " + join(parts, ", ")) +
         (grade_gaps(rows).empty() ? "" : "; the notes name what was not judged");
}

std::string grades_as_text(const std::vector<GradeRow>& rows, const Screen& screen) {
  const Table table = grade_cells(rows);
  const std::vector<std::size_t> widths = column_widths(table);
  std::string text;
  for (const TableRow& row : table) {
    std::string line;
    std::size_t used = 0;
    for (std::size_t i = 0; i + 1 < row.size(); ++i) {
      // One very long name does not push all the other rows off the screen.
      const std::size_t width = std::min<std::size_t>(widths[i], 60);
      const std::string padding(width - std::min(width, columns_of(row[i].text)), ' ');
      const std::string shown = screen.paint(row[i].colour, printable(row[i].text));
      line += (i < 2 ? shown + padding : padding + shown) + "  ";
      used += width + 2;
    }
    const std::string& reason = row.back().text;
    const std::size_t room = std::max(screen.width, used + 60) - used;
    line += columns_of(reason) < room ? printable(reason) : fitted(reason, room - 3) + "...";
    line.erase(line.find_last_not_of(' ') + 1);
    text += screen.paint(text.empty() ? Colour::faint : Colour::none, line) + '\n';
  }
  return text + grade_totals(rows) + '\n';
}

// Without a byte order mark, Excel does not read it as UTF-8.
std::string grades_as_csv(const std::vector<GradeRow>& rows) {
  const bool has_score = std::ranges::any_of(rows, &GradeRow::is_scored);
  const Words subtasks = subtask_names(rows);
  Words cells{"submission", "verdict"};
  if (has_score) append(cells, {"score", "max_score"});
  append(cells, {"passed", "cases"});
  for (const std::string& name : subtasks) cells.push_back(csv_text(name));
  append(cells, {"cpu_ms", "memory_kib", "reason"});
  std::string text = std::string(byte_order_mark) + join(cells, ",") + "\r\n";
  for (const GradeRow& row : rows) {
    cells = {csv_text(row.name), std::string(name_of(row.verdict))};
    if (has_score) append(cells, {score_cell(row.score), score_cell(row.max_score)});
    append(cells, {std::to_string(row.passed), std::to_string(row.cases)});
    for (const std::string& name : subtasks) cells.push_back(subtask_cell(row, name));
    append(cells,
           {row.greatest ? fmt::format("{:.0f}", row.greatest->cpu_ms) : "",
            row.greatest ? std::to_string(row.greatest->memory_kib) : "", csv_text(row.reason())});
    text += join(cells, ",") + "\r\n";
  }
  return text;
}

bool is_unedited_csv(std::string_view text) {
  const std::vector<std::string_view> lines = split_lines(text);
  const auto is_row = [](std::string_view line) {
    return line.starts_with('"') && trim(line).ends_with('"');
  };
  return !lines.empty() && trim(lines[0]).ends_with(",cpu_ms,memory_kib,reason") &&
         std::all_of(lines.begin() + 1, lines.end(), is_row);
}

}  // namespace judge
