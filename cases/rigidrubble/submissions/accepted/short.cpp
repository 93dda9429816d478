// Rigid Rubble in short: the algorithm of solutions/rigidrubble.cpp, for the statement's input
// only. Each piece is a set of bits. In a settle the falling pieces stand still and the ground
// rises; a piece that it reaches after d rows drops by d, once, and becomes ground itself.
//
// Cost. With P pieces and H rows: at most H + 1 settles, each of O(P * (P + H)) ANDs of 1,024 bits.
// Needs any C++17 compiler.

#include <algorithm>
#include <array>
#include <bitset>
#include <iostream>
#include <string>
#include <vector>

namespace short_rubble {

using Grid = std::vector<std::string>;
constexpr std::size_t side = 32;
using Cells = std::bitset<side * side>;  // Bit row * side + column, so `<< side` moves down a row.
using Pieces = std::array<Cells, 26>;

// Drops every piece to where it is held, and returns all occupied cells.
inline Cells settle(Pieces& pieces, const Cells& rocks) {
  std::vector<Cells*> falling;
  for (Cells& piece : pieces) {
    if (piece.any()) falling.push_back(&piece);
  }
  Cells occupied = rocks;
  Cells ground = rocks >> side;  // The cells that rest on something after falling `drop` rows.
  const auto touches_ground = [&](const Cells* piece) { return (*piece & ground).any(); };
  for (std::size_t drop = 0; !falling.empty();) {
    const auto landing = std::find_if(falling.begin(), falling.end(), touches_ground);
    if (landing == falling.end()) {
      ground >>= side;
      ++drop;
    } else {
      Cells& piece = **landing;
      ground |= piece >> side;
      piece <<= drop * side;
      occupied |= piece;
      falling.erase(landing);
    }
  }
  return occupied;
}

// Turns the grid into the final board, and returns the number of rows cleared.
inline int play(Grid& grid) {
  const Cells top_row((1ULL << grid[0].size()) - 1);
  const Cells floor = top_row << grid.size() * side;
  Cells rocks = floor;
  Pieces pieces;
  const auto each_cell = [&](const auto& visit) {
    for (std::size_t row = 0; row < grid.size(); ++row) {
      for (std::size_t x = 0; x < grid[0].size(); ++x) visit(grid[row][x], row * side + x);
    }
  };
  each_cell([&](char cell, std::size_t bit) {
    if (cell != '.') (cell == '#' ? rocks : pieces[cell - 'A']).set(bit);
  });
  int cleared = 0;
  for (int before = -1; cleared != before;) {
    before = cleared;
    const Cells occupied = settle(pieces, rocks);
    for (Cells row = top_row; row != floor; row <<= side) {
      if ((row & occupied) != row || (row & rocks) == row) continue;
      for (Cells& piece : pieces) piece &= ~row;
      ++cleared;
    }
  }
  each_cell([&](char& cell, std::size_t bit) {
    cell = rocks[bit] ? '#' : '.';
    for (char letter = 'A'; letter <= 'Z'; ++letter) {
      if (pieces[letter - 'A'][bit]) cell = letter;
    }
  });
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
