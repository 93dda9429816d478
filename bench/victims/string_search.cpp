// Compares the pattern afresh at each place.

#include <iostream>
#include <string>

int main() {
  std::string text;
  std::string pattern;
  std::cin >> text >> pattern;
  int found = 0;
  for (std::size_t at = 0; at + pattern.size() <= text.size(); ++at) {
    std::size_t same = 0;
    while (same < pattern.size() && text[at + same] == pattern[same]) ++same;
    found += same == pattern.size() ? 1 : 0;
  }
  std::cout << found << '\n';
}
