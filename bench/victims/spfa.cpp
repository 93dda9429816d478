// Shortest paths with a plain queue.

#include <deque>
#include <iostream>
#include <utility>
#include <vector>

int main() {
  int n = 0;
  int m = 0;
  std::cin >> n >> m;
  std::vector<std::vector<std::pair<int, int>>> edges(n + 1);
  for (int u = 0, v = 0, weight = 0; m-- > 0 && std::cin >> u >> v >> weight;) {
    edges[u].emplace_back(v, weight);
    edges[v].emplace_back(u, weight);
  }
  std::vector<long> distance(n + 1, 1L << 60);
  std::vector<char> waits(n + 1);
  distance[1] = 0;
  for (std::deque<int> queue{1}; !queue.empty(); queue.pop_front()) {
    const int u = queue.front();
    waits[u] = 0;
    for (const auto& [v, weight] : edges[u]) {
      if (distance[u] + weight >= distance[v]) continue;
      distance[v] = distance[u] + weight;
      if (std::exchange(waits[v], 1) == 0) queue.push_back(v);
    }
  }
  std::cout << distance[n] << '\n';
}
