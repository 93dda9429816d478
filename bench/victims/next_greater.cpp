// Scans to the right for each next greater number.

#include <iostream>
#include <vector>

int main() {
  int n = 0;
  std::cin >> n;
  std::vector<int> a(n);
  for (int& value : a) std::cin >> value;
  long sum = 0;
  for (int i = 0; i < n; ++i) {
    int next = i + 1;
    while (next < n && a[next] <= a[i]) ++next;
    sum += next;
  }
  std::cout << sum << '\n';
}
