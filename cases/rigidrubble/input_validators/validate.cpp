// Accepts exactly "H W", then H rows of W cells, each line ended by one LF.

#include <iostream>
#include <string>

namespace {

constexpr int valid = 42;
constexpr int invalid = 43;

int reject(int line, const char* cause) {
  std::cerr << "line " << line << ": " << cause << '\n';
  return invalid;
}

bool read_line(std::string& line) {
  return std::getline(std::cin, line) && !std::cin.eof();
}

int side(const std::string& text) {
  for (int value = 1; value <= 30; ++value) {
    if (text == std::to_string(value)) return value;
  }
  return 0;
}

}  // namespace

int main() {
  std::string line;
  const bool has_header = read_line(line) && line.find(' ') != std::string::npos;
  const int height = has_header ? side(line.substr(0, line.find(' '))) : 0;
  const int width = has_header ? side(line.substr(line.find(' ') + 1)) : 0;
  if (height == 0 || width == 0) return reject(1, "expected H and W, each from 1 to 30");
  for (int number = 2; number <= height + 1; ++number) {
    if (!read_line(line)) return reject(number, "expected a row and a line end");
    if (static_cast<int>(line.size()) != width) return reject(number, "expected W cells");
    if (line.find_first_not_of(".#ABCDEFGHIJKLMNOPQRSTUVWXYZ") != std::string::npos) {
      return reject(number, "expected only '.', '#' and A to Z");
    }
  }
  return std::cin.peek() == EOF ? valid : reject(height + 2, "expected the end of the input");
}
