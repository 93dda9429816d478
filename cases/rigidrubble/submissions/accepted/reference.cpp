// The literal algorithm: the rules word for word, on a flat array. It writes the answers, is the
// baseline of the benchmarks, and counts its own work.

#include <array>
#include <iostream>
#include <string>
#include <vector>

namespace literal_rubble {

struct Work {
  int passes = 0;  // Scans of all cells for pieces to mark, the last, fruitless one included.
  int steps = 0;   // Moves of the loose pieces by one row.
  int rounds = 0;  // Settles, each with its look for full rows.
};

class Board {
 public:
  explicit Board(const std::vector<std::string>& rows)
      : height_(static_cast<int>(rows.size())), width_(static_cast<int>(rows[0].size())) {
    for (int row = 0; row < height_; ++row) rows[row].copy(&cells_[row * width_], width_);
  }

  static bool is_letter(char cell) { return cell >= 'A'; }
  bool is_held(char letter) const { return held_[letter - 'A']; }
  const Work& work() const { return work_; }

  std::vector<std::string> rows() const {
    std::vector<std::string> rows(height_);
    copy_to(rows);
    return rows;
  }

  void copy_to(std::vector<std::string>& rows) const {
    for (int row = 0; row < height_; ++row) rows[row].assign(&cells_[row * width_], width_);
  }

  void mark_held() {
    held_.fill(false);
    while (marking_pass()) {
    }
  }

  // Moves the loose pieces down one row, and says whether there were any.
  bool step() {
    const int width = width_;
    bool moved = false;
    for (int i = (height_ - 1) * width - 1; i >= 0; --i) {
      if (!is_letter(cells_[i]) || is_held(cells_[i])) continue;
      cells_[i + width] = cells_[i];
      cells_[i] = '.';
      moved = true;
    }
    work_.steps += moved ? 1 : 0;
    return moved;
  }

  bool is_full(int row) const {
    bool has_letter = false;
    for (int i = row * width_; i < (row + 1) * width_; ++i) {
      if (cells_[i] == '.') return false;
      has_letter = has_letter || is_letter(cells_[i]);
    }
    return has_letter;
  }

  int clear_full_rows() {
    ++work_.rounds;
    int cleared = 0;
    for (int row = 0; row < height_; ++row) {
      if (!is_full(row)) continue;
      ++cleared;
      for (int i = row * width_; i < (row + 1) * width_; ++i) {
        if (is_letter(cells_[i])) cells_[i] = '.';
      }
    }
    return cleared;
  }

  // Plays to the end, and returns the number of rows cleared.
  int play() {
    for (int total = 0;;) {
      do {
        mark_held();
      } while (step());
      const int cleared = clear_full_rows();
      if (cleared == 0) return total;
      total += cleared;
    }
  }

 private:
  bool marking_pass() {
    ++work_.passes;
    const int width = width_;
    const int count = height_ * width;
    bool marked = false;
    for (int i = 0; i < count; ++i) {
      if (!is_letter(cells_[i]) || is_held(cells_[i])) continue;
      const char below = i + width < count ? cells_[i + width] : '#';
      if (below == '#' || (is_letter(below) && is_held(below))) {
        held_[cells_[i] - 'A'] = true;
        marked = true;
      }
    }
    return marked;
  }

  int height_;
  int width_;
  std::array<char, 900> cells_{};
  std::array<bool, 26> held_{};
  Work work_;
};

inline std::vector<std::string> read_rows(std::istream& input) {
  int height = 0;
  int width = 0;
  input >> height >> width;
  std::vector<std::string> rows(height);
  for (std::string& row : rows) input >> row;
  return rows;
}

}  // namespace literal_rubble

#ifndef SOLUTION_NO_MAIN
int main() {
  literal_rubble::Board board(literal_rubble::read_rows(std::cin));
  const int cleared = board.play();
  for (const std::string& row : board.rows()) std::cout << row << '\n';
  std::cout << cleared << '\n';
}
#endif
