#pragma once

// Built boards, each of which pushes one cost of the fixpoint loop. The side is from 5 to 30, and
// at 30 they use all 26 letters.

#include <algorithm>
#include <array>

#include "boards.hpp"

namespace boards {

inline int letters_for(int side) {
  return std::min(26, side - 1);
}

// Each piece rests on the one before it, a column along. The last piece falls the whole height
// onto the chain, which is therefore marked again at every step.
inline Grid chain(int side, bool with_the_scan) {
  Grid grid = blank(side, side);
  const int pieces = letters_for(side);
  for (int piece = 0; piece < pieces; ++piece) {
    const int column = with_the_scan ? piece : pieces - 1 - piece;
    grid[piece == pieces - 1 ? 0 : side - 3][column] = letter(piece);
    grid[side - 2][column] = piece == 0 ? '#' : letter(piece - 1);
  }
  return grid;
}

inline Grid chain_forward(int side) {
  return chain(side, true);
}

inline Grid chain_backward(int side) {
  return chain(side, false);
}

// Every piece falls from the top, and each lands at a different step.
inline Grid long_falls(int side) {
  Grid grid = blank(side, side);
  for (int piece = 0; piece < letters_for(side); ++piece) {
    grid[0][piece] = letter(piece);
    if (piece > 0) grid[side - piece][piece] = '#';
  }
  return grid;
}

// A stack as high as the board feeds the one gap in a floor of rock, a cell a round.
inline Grid most_rounds(int side) {
  Grid grid = blank(side, side);
  grid[side - 1].assign(side, '#');
  for (int row = 0; row < side; ++row) grid[row][0] = letter(row * letters_for(side) / side);
  return grid;
}

// Pairs that are wound round each other, and fall as pairs onto rocks at different depths.
inline Grid cycles(int side) {
  Grid grid = blank(side, side);
  for (int first = 0; first + 1 < letters_for(side); first += 2) {
    for (int row = 0; row < std::max(2, side / 5); ++row) {
      grid[row][first] = letter(first + row % 2);
      grid[row][first + 1] = letter(first + 1 - row % 2);
    }
    grid[side - 1 - first / 2][first] = '#';
  }
  return grid;
}

// Bars from wall to wall but for one column, where the rock in the bottom row completes them.
inline Grid dense(int side) {
  Grid grid = blank(side, side);
  for (int row = 0; row < side - 1; ++row) {
    grid[row].replace(0, side - 1, side - 1, letter(row * letters_for(side) / (side - 1)));
  }
  grid[side - 1][side - 1] = '#';
  return grid;
}

// A dense stack of bars, with a cycle in every other pair, is cleared a row a round. Many
// pieces have a loose end in a shaft of its own, which falls when the bar has gone.
inline Grid combined(int side) {
  Grid grid = blank(side, side);
  const int bar = side / 2;
  const auto piece_of = [&](int row) { return letter(row * letters_for(side) / side); };
  grid[side - 1].assign(side, '#');
  for (int row = 0; row < side; ++row) grid[row].replace(0, bar, bar, piece_of(row));
  for (int row = 0; row + 1 < side; row += 4) std::swap(grid[row][0], grid[row + 1][0]);
  for (int column = bar; column < side - 1; ++column) {
    grid[0][column] = piece_of(side - 1 - (column - bar) * 3 / 2);
  }
  return grid;
}

// Each piece is a bar in a stack, and a hook in the top rows. Once its bar is cleared, a hook
// falls, catches on the hook before it and plugs the hole in the next bar. The first hook rides on
// the stack and carries the other fallen ones. So the held pieces form one chain, up the bars and
// then leftwards along the hooks, of which a pass marks only one.
inline Grid hooks(int side) {
  Grid grid = blank(side, side);
  const int pieces = std::min(26, side - 4);
  const int top_bar = side - pieces;
  for (int piece = 0; piece < pieces; ++piece) grid[top_bar + piece].assign(side, letter(piece));
  for (int piece = 0; piece + 1 < pieces; ++piece) {
    const int column = pieces - piece;
    grid[piece == 0 ? 2 : 0][column] = letter(piece);  // Lands on the stack, or the hook before.
    grid[1][column - 1] = letter(piece);               // Catches the next hook.
    grid[3][column - 1] = letter(piece);               // The plug.
    grid[top_bar + piece + 1][column - 1] = '.';
  }
  grid[0][0] = letter(pieces - 1);  // Nothing follows the last piece, so it falls to the floor.
  return grid;
}

struct Family {
  const char* name;
  Grid (*make)(int side);
};

constexpr std::array<Family, 8> families{{{"chain-forward", chain_forward},
                                          {"chain-backward", chain_backward},
                                          {"long-falls", long_falls},
                                          {"most-rounds", most_rounds},
                                          {"cycles", cycles},
                                          {"dense", dense},
                                          {"combined", combined},
                                          {"hooks", hooks}}};

}  // namespace boards
