// Rigid Rubble in short: the algorithm of solutions/rigidrubble.cpp, for the statement's input
// only. Each piece is a set of bits. In a settle the falling pieces stand still and the ground
// rises; a piece that it reaches after d rows drops by d, once, and becomes ground itself.
//
// Cost. With P pieces and H rows: at most H + 1 settles, each of O(P * (P + H)) ANDs of 930 bits.
// Needs any C++17 compiler.

#include <algorithm>
#include <bitset>
#include <iostream>
#include <map>
#include <string>
#include <utility>
#include <vector>

namespace short_rubble {

using Grid = std::vector<std::string>;
// Bit row * width + column, so `<< width` moves down a row. One more row holds the floor.
using Cells = std::bitset<31 * 30>;
using Pieces = std::map<char, Cells>;

// Drops every piece to where it is held, and returns all occupied cells.
inline Cells settle(Pieces& pieces, const Cells& rocks, std::size_t width) {
  std::vector<Cells*> falling;
  for (auto& [letter, piece] : pieces) {
    if (piece.any()) falling.push_back(&piece);
  }
  Cells occupied = rocks;
  Cells ground = rocks;
  const auto touches_ground = [&](const Cells* piece) { return (*piece & ground).any(); };
  for (std::size_t drop = 0; !falling.empty(); ++drop) {
    ground >>= width;  // Now the cells that rest on something after falling `drop` rows.
    while (true) {
      const auto landing = std::find_if(falling.begin(), falling.end(), touches_ground);
      if (landing == falling.end()) break;
      Cells& piece = **landing;
      ground |= piece >> width;  // The cells just above it, from before it moves.
      piece <<= drop * width;
      occupied |= piece;
      falling.erase(landing);
    }
  }
  return occupied;
}

// Turns the grid into the final board, and returns the number of rows cleared.
inline int play(Grid& grid) {
  const std::size_t width = grid[0].size();
  const std::size_t area = grid.size() * width;
  const Cells top_row((1ULL << width) - 1);
  const Cells floor = top_row << area;
  Cells rocks = floor;  // The floor holds pieces as a row of rocks would.
  Pieces pieces;
  for (std::size_t bit = 0; bit < area; ++bit) {
    char& cell = grid[bit / width][bit % width];
    if (cell == '#') rocks.set(bit);
    if (cell >= 'A') pieces[std::exchange(cell, '.')].set(bit);  // Lifts the letter off the grid.
  }
  int cleared = 0;
  for (int before = -1; cleared != before;) {
    before = cleared;
    const Cells occupied = settle(pieces, rocks, width);
    for (Cells row = top_row; row != floor; row <<= width) {
      if ((row & occupied) != row || (row & rocks) == row) continue;  // A gap, or no letter.
      for (auto& [letter, piece] : pieces) piece &= ~row;
      ++cleared;
    }
  }
  for (const auto& [letter, piece] : pieces) {
    for (std::size_t bit = 0; bit < area; ++bit) {
      if (piece[bit]) grid[bit / width][bit % width] = letter;
    }
  }
  return cleared;
}

}  // namespace short_rubble

#ifndef SOLUTION_NO_MAIN
int main() {
  std::size_t height = 0;
  std::size_t width = 0;
  std::cin >> height >> width;
  short_rubble::Grid grid(height);
  for (std::string& row : grid) std::cin >> row;
  const int cleared = short_rubble::play(grid);
  for (const std::string& row : grid) std::cout << row << '\n';
  std::cout << cleared << '\n';
}
#endif
