// Takes the first number for its pivot.

#include <iostream>
#include <vector>

void sort(std::vector<int>& a, int low, int high) {
  if (high - low < 2) return;
  int middle = low;
  for (int i = low + 1; i < high; ++i) {
    if (a[i] < a[low]) std::swap(a[++middle], a[i]);
  }
  std::swap(a[low], a[middle]);
  sort(a, low, middle);
  sort(a, middle + 1, high);
}

int main() {
  int n = 0;
  std::cin >> n;
  std::vector<int> a(n);
  for (int& value : a) std::cin >> value;
  sort(a, 0, n);
  std::cout << a[n / 2] << '\n';
}
