// The plain way: collect the group, then delete its cells one by one from lists that close up by
// themselves. It writes the answers.

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

namespace plain_game {

using Place = std::pair<int, int>;  // Column, then row from the bottom.

struct Input {
  std::vector<std::string> rows;
  std::vector<Place> moves;
};

class Game {
 public:
  explicit Game(const std::vector<std::string>& rows)
      : stacks_(rows.size()), seen_in_move_(rows.size(), std::vector<int>(rows.size())) {
    for (auto row = rows.rbegin(); row != rows.rend(); ++row) {
      for (std::size_t x = 0; x < row->size(); ++x) stacks_[x].push_back((*row)[x]);
    }
  }

  // The character there, or 0.
  char cell(int x, int y) const {
    if (x < 0 || x >= static_cast<int>(stacks_.size())) return 0;
    return y >= 0 && y < static_cast<int>(stacks_[x].size()) ? stacks_[x][y] : '\0';
  }

  std::vector<Place> group(Place start) {
    ++move_;
    const char colour = cell(start.first, start.second);
    std::vector<Place> found;
    std::vector<Place> to_visit;
    const auto reach = [&](int x, int y) {
      if (colour == 0 || cell(x, y) != colour || seen_in_move_[x][y] == move_) return;
      seen_in_move_[x][y] = move_;
      to_visit.emplace_back(x, y);
    };
    reach(start.first, start.second);
    while (!to_visit.empty()) {
      const auto [x, y] = to_visit.back();
      to_visit.pop_back();
      found.emplace_back(x, y);
      reach(x + 1, y);
      reach(x - 1, y);
      reach(x, y + 1);
      reach(x, y - 1);
    }
    return found;
  }

  // Returns the score. Going from the top right, no deletion moves a cell that is yet to go.
  std::int64_t remove(std::vector<Place> places) {
    std::sort(places.rbegin(), places.rend());
    std::int64_t score = 0;
    std::int64_t removed = 0;
    for (const auto& [x, y] : places) {
      stacks_[x].erase(stacks_[x].begin() + y);
      if (stacks_[x].empty()) stacks_.erase(stacks_.begin() + x);
      score += ++removed;
    }
    return score;
  }

 private:
  std::vector<std::vector<char>> stacks_;
  std::vector<std::vector<int>> seen_in_move_;
  int move_ = 0;
};

inline std::int64_t total_score(const Input& input) {
  Game game(input.rows);
  std::int64_t total = 0;
  for (const Place& move : input.moves) total += game.remove(game.group(move));
  return total;
}

inline Input read(std::istream& stream) {
  Input input;
  std::size_t count = 0;
  stream >> count;
  input.rows.resize(count);
  for (std::string& row : input.rows) stream >> row;
  stream >> count;
  input.moves.resize(count);
  for (auto& [x, y] : input.moves) (stream >> x >> y).ignore();
  return input;
}

}  // namespace plain_game

#ifndef SOLUTION_NO_MAIN
int main() {
  std::ios::sync_with_stdio(false);
  std::cout << plain_game::total_score(plain_game::read(std::cin)) << '\n';
}
#endif
