#include "report/groups.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>

#include "base/printable.hpp"
#include "base/units.hpp"

namespace judge {
namespace {

GroupTable::Cell cell_of(const GroupResult& group, Verdict verdict) {
  const bool has_points = group.score && (*group.score != 0 || group.name.empty());
  return {std::string(name_of(verdict)) + (has_points ? ' ' + score_text(*group.score) : ""),
          verdict};
}

}  // namespace

std::vector<const GroupResult*> shown_groups(const GroupResult& root) {
  std::vector<const GroupResult*> shown;
  for (const GroupResult& group : root.groups) {
    std::size_t in_subgroups = 0;
    for (const GroupResult& subgroup : group.groups) in_subgroups += subgroup.judged;
    // A group such as `secret` gives way to its subgroups, unless it has cases of its own.
    if (group.groups.empty() || in_subgroups < group.judged) shown.push_back(&group);
    for (const GroupResult& subgroup : group.groups) shown.push_back(&subgroup);
  }
  return shown;
}

std::string score_of(const GroupResult& group) {
  if (!group.score) return {};
  return score_text(*group.score) + (group.max_score ? " of " + score_text(*group.max_score) : "");
}

std::string group_lines(const RunResult& run, const Screen& screen) {
  if (!run.is_scored) return {};
  const std::vector<const GroupResult*> groups = shown_groups(run.total);
  std::size_t width = 0;
  for (const GroupResult* group : groups) width = std::max(width, columns_of(group->name));
  std::string text;
  for (const GroupResult* group : groups) {
    text +=
        fmt::format("  {}{}  {:<{}}  {:>10}  {} of {} passed{}{}\n", screen.badge(group->verdict),
                    name_of(group->verdict).size() == 2 ? " " : "", printable(group->name), width,
                    score_of(*group), group->passed, group->judged,
                    group->message.empty() ? "" : "; ", printable(group->message));
  }
  return text;
}

GroupTable::GroupTable(const Verification& verification) {
  Words names;
  bool is_scored = false;
  for (const SubmissionCheck& check : verification.submissions) {
    if (!check.run || check.run->cases.empty() || !names.empty()) continue;
    is_scored = check.run->is_scored;
    for (const GroupResult* group : shown_groups(check.run->total)) names.push_back(group->name);
  }
  for (const std::string& name : names) columns.push_back(column_heading(name));
  columns.emplace_back(is_scored ? "score" : "all");
  for (const SubmissionCheck& check : verification.submissions) {
    if (!check.run) continue;
    Row& row = rows.emplace_back(Row{check.name});
    for (const std::string& name : names) {
      const GroupResult* group = check.run->total.find(name);
      row.cells.push_back(group == nullptr ? Cell{"-"} : cell_of(*group, group->verdict));
    }
    row.cells.push_back(cell_of(check.run->total, check.run->verdict()));
  }
}

// Columns that do not fit the screen go on below.
std::string group_table_text(const GroupTable& table, const Screen& screen) {
  if (table.rows.empty()) return {};
  std::size_t name_width = 0;
  for (const GroupTable::Row& row : table.rows) {
    name_width = std::max(name_width, columns_of(row.name));
  }
  std::string text;
  for (std::size_t column = 0; column < table.columns.size();) {
    Words lines{std::string(name_width + 2, ' ')};
    for (const GroupTable::Row& row : table.rows) {
      lines.push_back(fmt::format("  {:<{}}", printable(row.name), name_width));
    }
    do {
      std::size_t width = printable(table.columns[column]).size();
      for (const GroupTable::Row& row : table.rows) {
        width = std::max(width, row.cells[column].text.size());
      }
      lines[0] += fmt::format("  {:>{}}", printable(table.columns[column]), width);
      for (std::size_t i = 0; i < table.rows.size(); ++i) {
        const GroupTable::Cell& cell = table.rows[i].cells[column];
        lines[i + 1] += screen.paint(is_failure(cell.verdict) ? Colour::red : Colour::green,
                                     fmt::format("  {:>{}}", cell.text, width));
      }
    } while (++column < table.columns.size() &&
             lines[0].size() + std::max<std::size_t>(table.columns[column].size(), 8) + 2 <=
                 screen.width);
    text += '\n' + join(lines, "\n") + '\n';
  }
  return text;
}

Words time_limit_sentences(const Verification& verification) {
  const SubmissionCheck* slowest = nullptr;
  const SubmissionCheck* fastest = nullptr;
  for (const SubmissionCheck& check : verification.submissions) {
    if (check.lower_bound &&
        (slowest == nullptr || check.lower_bound->ms > slowest->lower_bound->ms)) {
      slowest = &check;
    }
    if (check.upper_bound &&
        (fastest == nullptr || check.upper_bound->ms < fastest->upper_bound->ms)) {
      fastest = &check;
    }
  }
  Words sentences;
  if (slowest != nullptr) {
    const double ms = slowest->lower_bound->ms;
    sentences.push_back(fmt::format("at least {} × {} = {}, for {}", duration_text(ms),
                                    number_text(verification.accepted_margin),
                                    duration_text(ms * verification.accepted_margin),
                                    slowest->name));
  }
  if (fastest != nullptr && std::isfinite(fastest->upper_bound->ms)) {
    const auto [ms, was_stopped] = *fastest->upper_bound;
    sentences.push_back(fmt::format("at most {} / {} = {}, for {}{}", duration_text(ms),
                                    number_text(verification.too_slow_margin),
                                    duration_text(ms / verification.too_slow_margin), fastest->name,
                                    was_stopped ? ", which was stopped and may allow more" : ""));
  }
  return sentences;
}

}  // namespace judge
