// The matrix game in short: the algorithm of solutions/matrixgame.cpp, for the statement's input
// only. The board is a list of columns, each a string from the bottom up. A move blanks its group,
// erases the blanks from the columns that the group touches, and drops the columns left empty.
//
// Cost. All flood fills together take O(N^2), and a removed cell shifts at most N bytes.
// Needs any C++17 compiler.

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

namespace short_game {

using Cell = std::pair<int, int>;  // x from the left, y from the bottom.
using Strings = std::vector<std::string>;
constexpr char blank = '-';

inline char at(const Strings& columns, int x, int y) {
  if (x < 0 || x >= static_cast<int>(columns.size())) return blank;
  return y < 0 || y >= static_cast<int>(columns[x].size()) ? blank : columns[x][y];
}

// Makes one move, and returns the number of cells removed.
inline std::int64_t play(Strings& columns, Cell move) {
  const char colour = at(columns, move.first, move.second);
  if (colour == blank) return 0;
  std::vector<Cell> group{move};
  columns[move.first][move.second] = blank;
  for (std::size_t next = 0; next < group.size(); ++next) {
    const auto [x, y] = group[next];
    for (const auto& [to_x, to_y] : {Cell{x, y - 1}, {x, y + 1}, {x - 1, y}, {x + 1, y}}) {
      if (at(columns, to_x, to_y) != colour) continue;
      columns[to_x][to_y] = blank;
      group.emplace_back(to_x, to_y);
    }
  }
  const auto [left, right] = std::minmax_element(group.begin(), group.end());  // By x first.
  const auto first = columns.begin() + left->first;
  const auto last = columns.begin() + right->first + 1;
  for (auto column = first; column != last; ++column) {  // A run at a time, for speed.
    for (auto gap = column->find(blank); gap != std::string::npos; gap = column->find(blank, gap)) {
      column->erase(gap, column->find_first_not_of(blank, gap) - gap);
    }
  }
  columns.erase(std::remove(first, last, ""), last);
  return static_cast<std::int64_t>(group.size());
}

inline std::int64_t total_score(const Strings& rows, const std::vector<Cell>& moves) {
  Strings columns(rows.size());
  for (std::size_t x = 0; x < rows.size(); ++x) {
    for (auto row = rows.rbegin(); row != rows.rend(); ++row) columns[x] += (*row)[x];
  }
  std::int64_t score = 0;
  for (const Cell& move : moves) {
    const std::int64_t removed = play(columns, move);
    score += removed * (removed + 1) / 2;
  }
  return score;
}

}  // namespace short_game

#ifndef SOLUTION_NO_MAIN
int main() {
  std::ios::sync_with_stdio(false);
  std::size_t count = 0;
  std::cin >> count;
  short_game::Strings rows(count);
  for (std::string& row : rows) std::cin >> row;
  std::cin >> count;
  std::vector<short_game::Cell> moves(count);
  for (auto& [x, y] : moves) (std::cin >> x >> y).ignore();  // Skips the comma.
  std::cout << short_game::total_score(rows, moves) << '\n';
}
#endif
