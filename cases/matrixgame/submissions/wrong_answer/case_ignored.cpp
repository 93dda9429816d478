// Wrong: takes upper and lower case for the same colour.

#include <algorithm>
#include <cctype>
#include <iostream>
#include <string>
#include <utility>
#include <vector>

int main() {
  std::ios::sync_with_stdio(false);
  int n, moves;
  std::cin >> n;
  std::vector<std::string> columns(n, std::string(n, ' '));
  for (int y = n - 1; y >= 0; --y) {
    for (int x = 0; x < n; ++x) {
      std::cin >> columns[x][y];
      columns[x][y] = char(std::tolower(columns[x][y]));
    }
  }
  const auto at = [&](int x, int y) {
    return x >= 0 && x < int(columns.size()) && y >= 0 && y < int(columns[x].size()) ? columns[x][y]
                                                                                     : ' ';
  };
  long long score = 0;
  for (std::cin >> moves; moves > 0; --moves) {
    int x, y;
    (std::cin >> x >> y).ignore();
    const char colour = at(x, y);
    if (colour == ' ') continue;
    std::vector<std::pair<int, int>> group;
    const auto take = [&](int cx, int cy) {
      if (at(cx, cy) != colour) return;
      columns[cx][cy] = ' ';
      group.emplace_back(cx, cy);
    };
    take(x, y);
    for (std::size_t i = 0; i < group.size(); ++i) {
      const auto [cx, cy] = group[i];
      take(cx - 1, cy), take(cx + 1, cy), take(cx, cy - 1), take(cx, cy + 1);
    }
    const long long k = group.size();
    score += k * (k + 1) / 2;
    std::sort(group.rbegin(), group.rend());
    for (const auto& [cx, cy] : group) {
      columns[cx].erase(cy, 1);
      if (columns[cx].empty()) columns.erase(columns.begin() + cx);
    }
  }
  std::cout << score << '\n';
}
