// A search tree that is never balanced.

#include <array>
#include <iostream>
#include <vector>

struct Node {
  int key = 0;
  std::array<int, 2> children{};
};

int main() {
  int n = 0;
  std::cin >> n;
  std::vector<Node> nodes(n + 1);
  for (int added = 1; added <= n; ++added) {
    std::cin >> nodes[added].key;
    int* place = nodes[0].children.data();
    while (*place != 0) {
      place = &nodes[*place].children[nodes[added].key < nodes[*place].key ? 0 : 1];
    }
    *place = added;
  }
  std::cout << nodes[1].children[0] << '\n';
}
