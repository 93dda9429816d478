// Shows the board at each move, with the group and the score. It reads a case on standard input.

#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

#define SOLUTION_NO_MAIN
#include "../submissions/accepted/reference.cpp"

namespace {

// The top row first, with - for an empty cell and * for the group.
std::vector<std::string> picture(const plain_game::Game& game, int size,
                                 const std::vector<plain_game::Place>& group) {
  std::vector<std::string> rows(size, std::string(size, '-'));
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) {
      if (game.cell(x, y) != 0) rows[size - 1 - y][x] = game.cell(x, y);
    }
  }
  for (const auto& [x, y] : group) rows[size - 1 - y][x] = '*';
  return rows;
}

}  // namespace

int main() {
  const plain_game::Input input = plain_game::read(std::cin);
  const int size = static_cast<int>(input.rows.size());
  const auto is_odd = [&](const std::string& row) { return row.size() != input.rows.size(); };
  if (size == 0 || std::any_of(input.rows.begin(), input.rows.end(), is_odd)) {
    std::cerr << "expected a case of the matrix game: N, N rows, the number of moves, the moves\n";
    return 1;
  }
  plain_game::Game game(input.rows);
  std::cout << "Start. A move is x from the left, then y from the bottom.\n";
  for (const std::string& row : input.rows) std::cout << "  " << row << '\n';
  std::int64_t total = 0;
  for (const auto& [x, y] : input.moves) {
    std::cout << "\nMove " << x << ' ' << y << ": ";
    const char colour = game.cell(x, y);
    if (colour == 0) {
      std::cout << "an empty cell scores 0.\n";
      continue;
    }
    const std::vector<plain_game::Place> group = game.group({x, y});
    const std::vector<std::string> before = picture(game, size, group);
    const std::int64_t score = game.remove(group);
    total += score;
    std::cout << "a group of " << group.size() << ' ' << colour << " scores " << score << ", for "
              << total << " so far.\n";
    const std::vector<std::string> after = picture(game, size, {});
    for (int row = 0; row < size; ++row) {
      std::cout << "  " << before[row] << (row == 0 ? "  ->  " : "      ") << after[row] << '\n';
    }
  }
  std::cout << "\nTotal score: " << total << ".\n";
}
