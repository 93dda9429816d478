// Shows a board at each step of the literal algorithm. It reads a case on standard input.

#include <algorithm>
#include <cctype>
#include <iostream>
#include <set>
#include <string>
#include <vector>

#define SOLUTION_NO_MAIN
#include "../submissions/accepted/reference.cpp"

namespace {

using literal_rubble::Board;

std::string pieces(const Board& board, bool held) {
  std::set<char> letters;
  for (const std::string& row : board.rows()) {
    for (const char cell : row) {
      if (Board::is_letter(cell) && board.is_held(cell) == held) letters.insert(cell);
    }
  }
  std::string list;
  for (const char letter : letters) list += {' ', letter};
  return list.empty() ? " none" : list;
}

// Loose pieces are drawn in lower case.
void show_fall(Board board, int step) {
  std::cout << "\nStep " << step << ". Held:" << pieces(board, true)
            << ". Falling:" << pieces(board, false) << ".\n";
  const Board before = board;
  board.step();
  const std::vector<std::string> after = board.rows();
  std::size_t index = 0;
  for (std::string row : before.rows()) {
    for (char& cell : row) {
      if (Board::is_letter(cell) && !before.is_held(cell)) {
        cell = static_cast<char>(std::tolower(cell));
      }
    }
    std::cout << "  " << row << (index == 0 ? "  ->  " : "      ") << after[index] << '\n';
    ++index;
  }
}

void show(const Board& board, const std::string& title, bool mark_full_rows) {
  std::cout << title << '\n';
  int index = 0;
  for (const std::string& row : board.rows()) {
    std::cout << "  " << row << (mark_full_rows && board.is_full(index++) ? "  <- full\n" : "\n");
  }
}

}  // namespace

int main() {
  const std::vector<std::string> rows = literal_rubble::read_rows(std::cin);
  const auto is_odd = [&](const std::string& row) {
    return row.empty() || row.size() > 30 || row.size() != rows[0].size() ||
           row.find_first_not_of(".#ABCDEFGHIJKLMNOPQRSTUVWXYZ") != std::string::npos;
  };
  if (rows.empty() || rows.size() > 30 || std::any_of(rows.begin(), rows.end(), is_odd)) {
    std::cerr << "expected a case of Rigid Rubble: H W, then H rows\n";
    return 1;
  }
  Board board(rows);
  show(board, "Start", false);
  for (int total = 0;;) {
    while (board.mark_held(), pieces(board, false) != " none") {
      show_fall(board, board.work().steps + 1);
      board.step();
    }
    const Board settled = board;
    const int cleared = board.clear_full_rows();
    total += cleared;
    const std::string outcome =
        cleared == 0 ? "No row is full. Rows cleared in all: " + std::to_string(total)
                     : "Full rows to clear: " + std::to_string(cleared);
    show(settled, "\nSettled. " + outcome + '.', true);
    if (cleared == 0) return 0;
  }
}
