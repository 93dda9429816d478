// Neither compresses paths nor joins by size.

#include <iostream>
#include <vector>

int main() {
  int n = 0;
  int m = 0;
  std::cin >> n >> m;
  std::vector<int> parent(n + 1);
  const auto find = [&](int vertex) {
    while (parent[vertex] != 0) vertex = parent[vertex];
    return vertex;
  };
  for (int u = 0, v = 0; m-- > 0 && std::cin >> u >> v;) {
    if (find(u) != find(v)) parent[find(u)] = find(v);
  }
  std::cout << find(1) << '\n';
}
