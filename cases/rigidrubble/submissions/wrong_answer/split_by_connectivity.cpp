// Wrong: takes each connected part of a letter for a piece of its own.

#include <cctype>
#include <iostream>
#include <set>
#include <string>
#include <vector>

int height, width;
std::vector<std::string> grid;

std::vector<std::vector<bool>> held;

void hold(int r, int c, char letter) {
  if (r < 0 || r >= height || c < 0 || c >= width || held[r][c] || grid[r][c] != letter ||
      letter == '.') {
    return;
  }
  held[r][c] = true;
  hold(r + 1, c, letter);
  hold(r, c - 1, letter);
  hold(r, c + 1, letter);
  if (r > 0) hold(r - 1, c, grid[r - 1][c]);
}

bool fall() {
  held.assign(height, std::vector<bool>(width));
  for (int r = 0; r < height; ++r) {
    for (int c = 0; c < width; ++c) {
      if (r + 1 == height || grid[r][c] == '#') hold(r, c, grid[r][c]);
    }
  }
  bool moved = false;
  for (int r = height - 2; r >= 0; --r) {
    for (int c = 0; c < width; ++c) {
      if (grid[r][c] == '.' || held[r][c]) continue;
      std::swap(grid[r][c], grid[r + 1][c]);
      moved = true;
    }
  }
  return moved;
}

int clear_rows() {
  int cleared = 0;
  for (std::string& row : grid) {
    if (row.find('.') != std::string::npos || row == std::string(width, '#')) continue;
    ++cleared;
    for (char& cell : row) {
      if (std::isupper(cell)) cell = '.';
    }
  }
  return cleared;
}

int main() {
  std::cin >> height >> width;
  grid.resize(height);
  for (std::string& row : grid) std::cin >> row;
  int total = 0;
  for (int cleared = 1; cleared > 0; total += cleared) {
    while (fall()) {
    }
    cleared = clear_rows();
  }
  for (const std::string& row : grid) std::cout << row << '\n';
  std::cout << total << '\n';
}
