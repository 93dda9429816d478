#include "platform/terminal.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <array>

#include "base/error.hpp"
#include "platform/interrupt.hpp"

namespace judge {

bool is_terminal(std::FILE* stream) {
  return isatty(fileno(stream)) == 1;
}

std::optional<std::pair<std::size_t, std::size_t>> terminal_size(std::FILE* stream) {
  winsize size{};
  if (ioctl(fileno(stream), TIOCGWINSZ, &size) != 0 || size.ws_col == 0) return std::nullopt;
  return std::pair(size.ws_col, size.ws_row == 0 ? 24 : size.ws_row);
}

std::string read_input_line() {
  const InterruptibleWait wait;
  std::string line;
  for (char c = 0; c != '\n' && line.size() < 4096 && wait.until_readable(STDIN_FILENO) &&
                   read(STDIN_FILENO, &c, 1) == 1;) {
    line += c;
  }
  return line;
}

std::string read_all_input(std::size_t limit) {
  const InterruptibleWait wait;
  std::string text;
  std::array<char, 65536> chunk;
  for (ssize_t count = 0; wait.until_readable(STDIN_FILENO) &&
                          (count = read(STDIN_FILENO, chunk.data(), chunk.size())) > 0;) {
    text.append(chunk.data(), count);
    if (text.size() > limit) {
      throw Error("standard input is larger than {} MiB", limit >> 20);
    }
  }
  return text;
}

}  // namespace judge
