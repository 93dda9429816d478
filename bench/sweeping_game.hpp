#pragma once

// The matrix game's baseline: a flat board, swept whole on each move to drop cells and close
// columns. Columns are contiguous, which is the layout that suits a sweep best.

#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

namespace sweeping_game {

class Board {
 public:
  explicit Board(const std::vector<std::string>& rows)
      : size_(static_cast<int>(rows.size())), cells_(rows.size() * rows.size()) {
    for (int x = 0; x < size_; ++x) {
      for (int y = 0; y < size_; ++y) cells_[x * size_ + y] = rows[size_ - 1 - y][x];
    }
  }

  std::int64_t remove_group(int start_x, int start_y) {
    const char colour = cells_[start_x * size_ + start_y];
    std::int64_t removed = 0;
    std::vector<std::pair<int, int>> to_visit{{start_x, start_y}};
    while (colour != 0 && !to_visit.empty()) {
      const auto [x, y] = to_visit.back();
      to_visit.pop_back();
      if (x < 0 || y < 0 || x >= size_ || y >= size_ || cells_[x * size_ + y] != colour) continue;
      cells_[x * size_ + y] = 0;
      ++removed;
      to_visit.insert(to_visit.end(), {{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}});
    }
    return removed;
  }

  void sweep() {
    auto target = cells_.begin();
    for (auto column = cells_.begin(); column != cells_.end(); column += size_) {
      std::fill(std::remove(column, column + size_, 0), column + size_, 0);
      if (*column == 0) continue;
      if (target != column) std::swap_ranges(column, column + size_, target);
      target += size_;
    }
  }

 private:
  int size_;
  std::vector<char> cells_;
};

inline std::int64_t total_score(const std::vector<std::string>& rows,
                                const std::vector<std::pair<int, int>>& moves) {
  Board board(rows);
  std::int64_t score = 0;
  for (const auto& [x, y] : moves) {
    const std::int64_t removed = board.remove_group(x, y);
    score += removed * (removed + 1) / 2;
    board.sweep();
  }
  return score;
}

}  // namespace sweeping_game
