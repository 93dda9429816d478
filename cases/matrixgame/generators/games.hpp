#pragma once

// Boards and lists of moves for the matrix game.

#include <algorithm>
#include <array>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "random.hpp"

namespace games {

struct Game {
  std::vector<std::string> rows;
  std::vector<std::pair<int, int>> moves;
};

inline char one_of(std::string_view characters, Random& random) {
  return characters[random.between(0, static_cast<int>(characters.size()) - 1)];
}

// A corridor of S that winds through the whole board, between walls of w.
inline char snake(int size, int x, int y) {
  const int gap = y % 4 == 1 ? size - 1 : 0;
  return y % 2 == 0 || x == gap ? 'S' : 'w';
}

inline char cell(std::string_view pattern, int size, int x, int y, Random& random) {
  if (pattern == "solid") return 'a';
  if (pattern == "rows") return "ab"[y % 2];
  if (pattern == "columns") return "ab"[x % 2];
  if (pattern == "checker") return "ab"[(x + y) % 2];
  if (pattern == "snake") return snake(size, x, y);
  if (pattern == "bands") return "abc"[x / 3 % 3];
  if (pattern == "two") return one_of("RG", random);
  if (pattern == "four") return one_of("RGBY", random);
  if (pattern == "digits") return one_of("019", random);
  if (pattern == "cases") return one_of("aAzZ", random);
  if (pattern == "many") return one_of("abcdefghijklmnopqrstuvwxyzABCXYZ0123456789", random);
  throw std::invalid_argument("unknown pattern " + std::string(pattern));
}

constexpr std::array patterns{"solid", "rows", "columns", "checker", "snake", "bands",
                              "two",   "four", "digits",  "cases",   "many"};

// Moves aimed low or at the corner keep finding cells as the board drains.
inline std::pair<int, int> move(std::string_view aim, int size, Random& random) {
  const int x = random.between(0, size - 1);
  const int y = random.between(0, size - 1);
  if (aim == "anywhere") return {x, y};
  if (aim == "low") return {x, y / 8};
  if (aim == "floor") return {x, 0};
  if (aim == "corner") return {0, 0};
  throw std::invalid_argument("unknown aim " + std::string(aim));
}

inline Game make(Random& random, std::string_view pattern, int size, std::string_view aim,
                 int moves) {
  Game game{std::vector<std::string>(size, std::string(size, ' ')), {}};
  for (int y = 0; y < size; ++y) {
    for (int x = 0; x < size; ++x) game.rows[size - 1 - y][x] = cell(pattern, size, x, y, random);
  }
  for (int i = 0; i < moves; ++i) game.moves.push_back(move(aim, size, random));
  return game;
}

// Any pattern, on a board that grows to 40 x 40 as size grows to 100.
inline Game any(Random& random, int size) {
  const int longest = 2 + size * 38 / 100;
  const int side = random.between((longest + 1) / 2, longest);
  const int first_pattern = random.percent(75) ? 6 : 0;
  const char* pattern = patterns[random.between(first_pattern, patterns.size() - 1)];
  const char* aim = random.percent(50) ? "anywhere" : "low";
  return make(random, pattern, side, aim, random.between(0, side * side));
}

inline std::string text(const Game& game) {
  std::string text = std::to_string(game.rows.size()) + '\n';
  for (const std::string& row : game.rows) text += row + '\n';
  text += std::to_string(game.moves.size()) + '\n';
  for (const auto& [x, y] : game.moves) text += std::to_string(x) + ' ' + std::to_string(y) + ',';
  text.back() = '\n';
  return text;
}

}  // namespace games
