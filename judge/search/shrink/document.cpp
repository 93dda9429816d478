#include "search/shrink/document.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace judge::shrink {

Row Row::of_line(std::string_view line) {
  Words tokens;
  for (line = trim(line); !line.empty(); line = trim(line.substr(tokens.back().size()))) {
    tokens.emplace_back(line.begin(), std::ranges::find_if(line, is_blank));
  }
  return Row(tokens);
}

std::string_view Row::operator[](std::size_t index) const {
  std::string_view rest = text_;
  for (; index > 0; --index) rest.remove_prefix(rest.find(' ') + 1);
  return rest.substr(0, rest.find(' '));
}

Words Row::tokens() const {
  Words all;
  all.reserve(size_);
  for (std::size_t at = 0; all.size() < size_; at += all.back().size() + 1) {
    all.push_back(text_.substr(at, text_.find(' ', at) - at));
  }
  return all;
}

std::size_t Table::columns() const {
  std::size_t most = 0;
  for (const Row& row : rows) most = std::max(most, by_character ? row[0].size() : row.size());
  return most;
}

std::size_t Table::cell_count() const {
  std::size_t cells = 0;
  for (const Row& row : rows) cells += by_character ? row[0].size() : row.size();
  return cells;
}

bool Table::rows_count_themselves() const {
  return !is_header && !width && std::ranges::all_of(rows, [](const Row& row) {
    return parse_number<std::size_t>(row[0]) == row.size() - 1;
  });
}

bool Table::is_triangle() const {
  const auto is_no_step = [](const Row& row, const Row& next) {
    return next.size() != row.size() + 1;
  };
  return rows.size() > 1 && std::ranges::adjacent_find(rows, is_no_step) == rows.end();
}

std::size_t Document::value(CountId count) const {
  const auto [table, index] = counts[count].place;
  if (tables[table].rows.empty()) return 0;
  return parse_number<std::size_t>(tables[table].rows[0][index]).value_or(0);
}

void Document::set(CountId count, std::size_t value) {
  const auto [table, index] = counts[count].place;
  tables[table].rows[0].edit(
      [&, at = index](Words& tokens) { tokens[at] = std::to_string(value); });
}

bool Document::is_structural(CountId count) const {
  return sections == count || !counts[count].indexes.empty() ||
         std::ranges::any_of(tables, [&](const Table& table) {
           return table.height == count || table.width == count;
         });
}

std::size_t Document::cell_count() const {
  std::size_t cells = 0;
  for (const Table& table : tables) cells += table.is_header ? 0 : table.cell_count();
  return cells;
}

std::string Document::text() const {
  std::string text;
  for (const Table& table : tables) {
    for (const Row& row : table.rows) {
      text += row.text();
      text += &row == &table.rows.back() ? "\n" : table.row_separator;
    }
  }
  return text;
}

}  // namespace judge::shrink
