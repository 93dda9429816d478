// Accepts exactly N, N rows, M and, if M > 0, the moves as "x y,x y", each line ended by one LF.

#include <cctype>
#include <cstdio>
#include <stdexcept>
#include <string>

namespace {

class Input {
 public:
  void require(bool holds, const std::string& expected) const {
    if (!holds) {
      throw std::runtime_error("line " + std::to_string(line_) + ": expected " + expected);
    }
  }

  void separator(int wanted, const char* name) {
    require(next_ == wanted, name);
    if (wanted != EOF) advance();
  }

  void cell() {
    if (std::isalnum(next_) == 0) require(false, "N letters or digits");
    advance();
  }

  int number(int low, int high) {
    const bool leading_zero = next_ == '0';
    int digits = 0;
    int value = 0;
    for (; std::isdigit(next_) != 0 && value <= high; advance(), ++digits) {
      value = value * 10 + next_ - '0';
    }
    if (digits == 0 || (leading_zero && digits > 1) || value < low || value > high) {
      require(false, "a number from " + std::to_string(low) + " to " + std::to_string(high));
    }
    return value;
  }

 private:
  void advance() {
    line_ += next_ == '\n' ? 1 : 0;
    next_ = std::getchar();
  }

  int next_ = std::getchar();
  int line_ = 1;
};

void validate(Input input) {
  const int size = input.number(1, 2000);
  input.separator('\n', "a line end");
  for (int row = 0; row < size; ++row) {
    for (int column = 0; column < size; ++column) input.cell();
    input.separator('\n', "a line end");
  }
  int moves = input.number(0, 1'000'000);
  input.separator('\n', "a line end");
  for (; moves > 0; --moves) {
    input.number(0, size - 1);
    input.separator(' ', "a space");
    input.number(0, size - 1);
    input.separator(moves > 1 ? ',' : '\n', moves > 1 ? "a comma" : "a line end");
  }
  input.separator(EOF, "the end of the input");
}

}  // namespace

int main() {
  try {
    validate({});
    return 42;
  } catch (const std::runtime_error& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 43;
  }
}
