// Finds a common ancestor a step at a time.

#include <iostream>
#include <vector>

int main() {
  int n = 0;
  int queries = 0;
  std::cin >> n >> queries;
  std::vector<int> parent(n + 1);
  for (int child = 2; child <= n; ++child) std::cin >> parent[child];
  long sum = 0;
  for (int u = 0, v = 0; queries-- > 0 && std::cin >> u >> v; sum += u) {
    while (u != v) (u > v ? u : v) = parent[u > v ? u : v];
  }
  std::cout << sum << '\n';
}
