#pragma once

// Random boards, aimed at the rules: a uniform board hardly ever clears a row.

#include <algorithm>
#include <array>
#include <cstdio>
#include <string>
#include <vector>

#include "random.hpp"

namespace boards {

using Grid = std::vector<std::string>;

inline char letter(int index) {
  return static_cast<char>('A' + index);
}

inline Grid blank(int height, int width) {
  return {std::size_t(height), std::string(width, '.')};
}

inline void print(const Grid& grid) {
  std::printf("%zu %zu\n", grid.size(), grid[0].size());
  for (const std::string& row : grid) std::puts(row.c_str());
}

// Independent cells: pieces in many parts, which interlock in every way.
inline Grid uniform(Random& random, int height, int width, int letters, int filled, int rocks) {
  Grid grid = blank(height, width);
  for (std::string& row : grid) {
    for (char& cell : row) {
      if (!random.percent(filled)) continue;
      cell = random.percent(rocks) ? '#' : letter(random.between(0, letters - 1));
    }
  }
  return grid;
}

inline Grid scatter(Random& random, int height, int width) {
  const int letters = random.between(1, std::min(26, height * width));
  const int filled = random.between(10, 95);
  return uniform(random, height, width, letters, filled, random.between(0, 30));
}

// Compact pieces, drawn by short walks: they fall far, and land on each other.
inline Grid blobs(Random& random, int height, int width) {
  Grid grid = uniform(random, height, width, 1, random.between(0, 4), 100);
  for (int piece = 0; piece < std::min(26, 1 + height * width / 3); ++piece) {
    int row = random.between(0, height - 1);
    int column = random.between(0, width - 1);
    for (int steps = random.between(1, 2 + height * width / 20); steps > 0; --steps) {
      if (grid[row][column] == '.') grid[row][column] = letter(piece);
      const int move = random.percent(50) ? 1 : -1;
      if (random.percent(50)) {
        row = std::clamp(row + move, 0, height - 1);
      } else {
        column = std::clamp(column + move, 0, width - 1);
      }
    }
  }
  return grid;
}

// Blobs in a shaft between walls of rock. Only some rows have the wall complete, so rubble has
// to fall into them, and one clear feeds the next.
inline Grid cascade(Random& random, int height, int width) {
  const int shaft = random.between(1, std::min(3, width));
  const int left = random.between(0, width - shaft);
  Grid grid = blank(height, width);
  for (int row = 0; row < height; ++row) {
    if (row == height - 1 || random.percent(15)) grid[row].assign(width, '#');
    for (int column = left; column < left + shaft; ++column) {
      const int piece = (row * 25 / height + random.between(0, 1)) % 26;
      grid[row][column] = random.percent(85) ? letter(piece) : '.';
    }
  }
  return grid;
}

// Nearly full rows of letters that keep to their own band: clears that split and erase pieces.
inline Grid strata(Random& random, int height, int width) {
  Grid grid = blank(height, width);
  for (int row = 0; row < height; ++row) {
    if (random.percent(20)) continue;
    for (char& cell : grid[row]) cell = letter((row + random.between(0, 2)) % 26);
    if (random.percent(10)) grid[row][random.between(0, width - 1)] = '#';
    if (random.percent(60)) grid[row][random.between(0, width - 1)] = '.';
  }
  return grid;
}

// Pieces that hold only each other, in rings, high above scattered rocks.
inline Grid rings(Random& random, int height, int width) {
  Grid grid = uniform(random, height, width, 1, 3, 100);
  for (int first = 0; first < std::min(26, width) - 1 && height > 1;) {
    const int length = std::min(random.between(2, 4), std::min(26, width) - first);
    const int row = random.between(0, (height - 2) / 2);
    for (int i = 0; i < length; ++i) {
      grid[row][first + i] = letter(first + i);
      grid[row + 1][first + i] = letter(first + (i + 1) % length);
    }
    first += length;
  }
  return grid;
}

// Blobs between whole rows of rock, which hold what falls on them and are never cleared.
inline Grid ledges(Random& random, int height, int width) {
  Grid grid = blobs(random, height, width);
  for (int count = 1 + height / 15; count > 0; --count) {
    grid[random.between(0, height - 1)].assign(width, '#');
  }
  return grid;
}

struct Style {
  const char* name;
  Grid (*make)(Random&, int height, int width);
};

constexpr std::array<Style, 6> styles{{{"scatter", scatter},
                                       {"blobs", blobs},
                                       {"cascade", cascade},
                                       {"strata", strata},
                                       {"rings", rings},
                                       {"ledges", ledges}}};

// Any style, with sides that grow to 30 as size grows to 100.
inline Grid any(Random& random, int size) {
  const int longest = std::clamp(2 + size * 28 / 100, 1, 30);
  const int height = random.between((longest + 1) / 2, longest);
  const int width = random.between((longest + 1) / 2, longest);
  return styles[random.between(0, styles.size() - 1)].make(random, height, width);
}

}  // namespace boards
