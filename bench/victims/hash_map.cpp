// Trusts the standard library's hash.

#include <iostream>
#include <unordered_map>

int main() {
  int n = 0;
  std::cin >> n;
  std::unordered_map<long, int> counts;
  for (long key = 0; n-- > 0 && std::cin >> key;) ++counts[key];
  std::cout << counts.size() << '\n';
}
