#pragma once

// Counts the literal algorithm's marking passes without making them. In a settle, each piece is
// first held after some number of steps, and every marking from then on marks it in the same pass,
// at the same cell. One search for shortest paths finds those three numbers for all pieces.

#include <algorithm>
#include <array>
#include <string>
#include <vector>

namespace bench {

class PassCounter {
 public:
  explicit PassCounter(const std::vector<std::string>& rows)
      : width_(static_cast<int>(rows[0].size())) {
    const int height = static_cast<int>(rows.size());
    for (int column = 0; column < width_; ++column) {
      for (int row = height - 1, floor = height; row >= 0; --row) {
        const char cell = rows[row][column];
        if (cell >= 'A') letters_.push_back({cell - 'A', row, column, floor});
        if (cell != '#') continue;
        floor = row;
        ++rocks_in_row_[row];
      }
    }
  }

  int count() {
    int passes = 0;
    do {
      passes += settle();
    } while (clear());
    return passes;
  }

 private:
  static constexpr int ground = 26;

  struct Letter {
    int piece, row, column;
    int floor;  // The row of the next rock below, or the height.
  };

  // A letter, and the next thing below it.
  struct Support {
    int upper, lower, gap, cell;
  };

  // When a piece is marked: by steps made, then by pass, then by cell.
  struct Mark {
    int steps = 32, pass = 0, cell = 0;

    int order() const { return (steps * 1024 + pass) * 2048 + cell; }
  };
  using Marks = std::array<Mark, ground + 1>;

  void list_supports() {
    supports_.clear();
    Letter last{ground, 0, -1, 0};
    for (const Letter& letter : letters_) {
      const bool on_last = last.column == letter.column && last.floor == letter.floor;
      const int lower = on_last ? last.piece : ground;
      const int gap = (on_last ? last.row : letter.floor) - letter.row - 1;
      if (lower != letter.piece) {
        supports_.push_back({letter.piece, lower, gap, letter.row * width_ + letter.column});
      }
      last = letter;
    }
  }

  Marks earliest_marks() {
    list_supports();
    Marks marks;
    marks[ground] = {0, 1, 0};
    for (bool changed = true; changed; std::reverse(supports_.begin(), supports_.end())) {
      changed = false;
      for (const auto& [upper, lower, gap, start] : supports_) {
        const Mark& below = marks[lower];
        const int steps = below.steps + gap;
        if (steps > marks[upper].steps) continue;
        const int cell = start + steps * width_;
        const Mark mark{steps, below.pass + (cell < below.cell ? 1 : 0), cell};
        if (mark.order() >= marks[upper].order()) continue;
        marks[upper] = mark;
        changed = true;
      }
    }
    return marks;
  }

  int settle() {
    const Marks marks = earliest_marks();
    std::array<int, 32> last_pass{};  // Among the pieces that fall so many steps.
    int steps = 0;
    for (Letter& letter : letters_) {
      const Mark& mark = marks[letter.piece];
      letter.row += mark.steps;
      last_pass[mark.steps] = std::max(last_pass[mark.steps], mark.pass);
      steps = std::max(steps, mark.steps);
    }
    int passes = 0;
    for (int step = 0, fruitful = 0; step <= steps; ++step) {
      fruitful = std::max(fruitful, last_pass[step]);
      passes += fruitful + 1;
    }
    return passes;
  }

  bool clear() {
    std::array<int, 32> filled = rocks_in_row_;
    for (const Letter& letter : letters_) ++filled[letter.row];
    return std::erase_if(letters_,
                         [&](const Letter& letter) { return filled[letter.row] == width_; }) > 0;
  }

  int width_;
  std::array<int, 32> rocks_in_row_{};
  std::vector<Letter> letters_;  // Column by column, from the bottom up.
  std::vector<Support> supports_;
};

}  // namespace bench
