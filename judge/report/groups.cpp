#include "report/groups.hpp"

#include <fmt/format.h>
#include <algorithm>
#include <cmath>

#include "base/printable.hpp"
#include "base/units.hpp"

namespace judge {
namespace {

TableCell cell_of(const GroupResult& group, Verdict verdict) {
  TableCell cell = verdict_cell(verdict);
  if (group.score && (*group.score != 0 || group.name.empty())) {
    cell.text += ' ' + score_text(*group.score);
  }
  return cell;
}

}  // namespace

std::vector<std::size_t> column_widths(const Table& table) {
  std::vector<std::size_t> widths(table[0].size());
  for (const TableRow& row : table) {
    for (std::size_t i = 0; i < row.size(); ++i) {
      widths[i] = std::max(widths[i], columns_of(row[i].text));
    }
  }
  return widths;
}

TableCell status_cell(const Verification& verification) {
  const Verification::Status status = verification.status();
  if (status == Verification::Status::ok) return {"OK", Colour::green};
  if (status == Verification::Status::partial) return {"PARTIAL", Colour::yellow};
  return {"FAILED", Colour::red};
}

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
    text += fmt::format("  {}{}  {:<{}}  {:>10}  {} of {} passed{}\n", screen.badge(group->verdict),
                        name_of(group->verdict).size() == 2 ? " " : "", printable(group->name),
                        width, score_of(*group), group->passed, group->judged,
                        preceded("; ", printable(group->message)));
  }
  return text;
}

Table group_table(const Verification& verification) {
  Words names;
  bool is_scored = false;
  for (const SubmissionCheck& check : verification.submissions) {
    if (!check.run || check.run->cases.empty() || !names.empty()) continue;
    is_scored = check.run->is_scored;
    for (const GroupResult* group : shown_groups(check.run->total)) names.push_back(group->name);
  }
  Table table{TableRow(1)};
  for (const std::string& name : names) table[0].push_back({column_heading(name)});
  table[0].push_back({is_scored ? "score" : "all"});
  for (const SubmissionCheck& check : verification.submissions) {
    if (!check.run) continue;
    TableRow& row = table.emplace_back(1, TableCell{check.name});
    for (const std::string& name : names) {
      const GroupResult* group = check.run->total.find(name);
      row.push_back(group == nullptr ? TableCell{"-"} : cell_of(*group, group->verdict));
    }
    row.push_back(cell_of(check.run->total, check.run->verdict()));
  }
  return table;
}

// Columns that do not fit the screen go on below, with the names again.
std::string group_table_text(const Table& table, const Screen& screen) {
  const std::vector<std::size_t> widths = column_widths(table);
  std::string text;
  for (std::size_t first = 1, end = 2; table.size() > 1 && first < widths.size(); first = end++) {
    std::size_t used = widths[0] + widths[first] + 4;
    while (end < widths.size() && (used += widths[end] + 2) <= screen.width) ++end;
    for (const TableRow& row : table) {
      text += fmt::format("\n  {:<{}}", printable(row[0].text), widths[0]);
      for (std::size_t i = first; i < end; ++i) {
        text +=
            screen.paint(row[i].colour, fmt::format("  {:>{}}", printable(row[i].text), widths[i]));
      }
    }
    text += '\n';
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
