// Wrong: removes the rocks of a full row with its letters.

#include <cctype>
#include <iostream>
#include <set>
#include <string>
#include <vector>

int height, width;
std::vector<std::string> grid;

bool fall() {
  std::set<char> held{'#'};
  for (std::size_t known = 0; known != held.size();) {
    known = held.size();
    for (int r = 0; r < height; ++r) {
      for (int c = 0; c < width; ++c) {
        if (grid[r][c] != '.' && (r + 1 == height || held.count(grid[r + 1][c]))) {
          held.insert(grid[r][c]);
        }
      }
    }
  }
  bool moved = false;
  for (int r = height - 2; r >= 0; --r) {
    for (int c = 0; c < width; ++c) {
      if (grid[r][c] == '.' || held.count(grid[r][c])) continue;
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
    row.assign(width, '.');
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
