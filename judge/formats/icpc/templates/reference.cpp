// The slow and obviously right solution. `judge stress` and `judge gen` take its output for the
// answer.

#include <iostream>

int main() {
  std::cerr << "the reference is not written yet\n";
  return 1;
}
