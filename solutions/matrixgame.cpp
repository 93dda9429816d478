// The matrix game
//
// Problem. An N x N board holds letters and digits. A move names a cell, counting from the bottom
// left, and removes the group of equal characters joined to it by edges. A group of k scores
// k(k+1)/2. Cells then fall, and empty columns close up to the left. Print the total score.
//
// Idea. Store the board as a list of columns, each a string from the bottom up that ends at its
// highest cell. A move then visits only its group and the columns that the group touches: falling
// is closing the gaps in a string, and closing a column is dropping an empty string from the list.
//
// Why it is right. Between moves no column has a gap and no column is empty, so a cell's place in
// the list and the string is its place on the board. A group is connected, so it covers a run of
// neighbouring columns, and no column outside that run can gain a gap.
//
// Cost. A cell is removed at most once, so all flood fills together take O(N^2). Each removed cell
// shifts at most one column of N bytes, with memmove, and at most N moves close a column, at O(N)
// each. A move on an empty cell takes O(1). The fill keeps its own queue, so it never recurses.
//
// Needs any C++17 compiler for a POSIX system or Windows. Only input_is_terminal goes beyond the
// standard library.

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <iostream>
#include <optional>
#include <sstream>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#ifdef _WIN32
#include <io.h>
#else
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace matrixgame {

constexpr int max_size = 2000;
constexpr int max_moves = 1'000'000;
constexpr char empty = '-';

struct Cell {
  int x;  // From the left.
  int y;  // From the bottom.

  bool operator==(const Cell& other) const { return x == other.x && y == other.y; }
};

using Rows = std::vector<std::string>;  // As people write a board: the top row first.

struct Board {
  std::vector<std::string> columns;

  explicit Board(const Rows& rows) : columns(rows.size(), std::string(rows.size(), empty)) {
    const std::size_t size = rows.size();
    for (std::size_t x = 0; x < size; ++x) {
      for (std::size_t y = 0; y < size; ++y) columns[x][y] = rows[size - 1 - y][x];
    }
  }

  // The character in a cell, or `empty` off the board. The cast makes a negative coordinate huge,
  // so one comparison checks both bounds.
  char at(Cell cell) const {
    const auto x = static_cast<std::size_t>(cell.x);
    const auto y = static_cast<std::size_t>(cell.y);
    return x < columns.size() && y < columns[x].size() ? columns[x][y] : empty;
  }

  void set(Cell cell, char value) { columns[cell.x][cell.y] = value; }
};

// ---- The game ----

// The group at `start`. Cells are blanked to mark them as seen, and put back before returning.
inline std::vector<Cell> find_repeat(Board& board, Cell start) {
  const char colour = board.at(start);
  if (colour == empty) return {};
  std::vector<Cell> group{start};
  board.set(start, empty);
  for (std::size_t next = 0; next < group.size(); ++next) {
    const auto [x, y] = group[next];
    for (const Cell neighbour : {Cell{x, y - 1}, Cell{x, y + 1}, Cell{x - 1, y}, Cell{x + 1, y}}) {
      if (board.at(neighbour) != colour) continue;
      board.set(neighbour, empty);
      group.push_back(neighbour);
    }
  }
  for (const Cell cell : group) board.set(cell, colour);
  return group;
}

inline std::int64_t increment_score(std::int64_t group_size) {
  return group_size * (group_size + 1) / 2;
}

// Gravity in column x: each run of cells between gaps slides down in one block.
inline void move_x(Board& board, int x) {
  std::string& column = board.columns[x];
  std::size_t height = std::min(column.find(empty), column.size());
  for (std::size_t run = height; run < column.size();) {
    while (run < column.size() && column[run] == empty) ++run;
    const std::size_t length = std::min(column.find(empty, run), column.size()) - run;
    std::memmove(column.data() + height, column.data() + run, length);
    height += length;
    run += length;
  }
  column.resize(height);
}

// Closes the empty columns.
inline void move_y(Board& board) {
  const auto is_empty = [](const std::string& column) {
    return column.find_first_not_of(empty) == std::string::npos;
  };
  auto& columns = board.columns;
  columns.erase(std::remove_if(columns.begin(), columns.end(), is_empty), columns.end());
}

// Makes one move and returns its score.
inline std::int64_t play(Board& board, Cell move) {
  const std::vector<Cell> group = find_repeat(board, move);
  if (group.empty()) return 0;
  int left = move.x;
  int right = move.x;
  for (const Cell cell : group) {
    board.set(cell, empty);
    left = std::min(left, cell.x);
    right = std::max(right, cell.x);
  }
  bool emptied_a_column = false;
  for (int x = left; x <= right; ++x) {
    move_x(board, x);
    emptied_a_column = emptied_a_column || board.columns[x].empty();
  }
  if (emptied_a_column) move_y(board);
  return increment_score(static_cast<std::int64_t>(group.size()));
}

inline std::int64_t process_game(const Rows& rows, const std::vector<Cell>& moves) {
  Board board(rows);
  std::int64_t score = 0;
  for (const Cell move : moves) score += play(board, move);
  return score;
}

// ---- Checks ----

// Players know these messages, so their wording is fixed. The line number, if known, is appended.
struct InputError : std::runtime_error {
  explicit InputError(const std::string& message, int line = 0)
      : std::runtime_error(line == 0 ? message : message + " (line " + std::to_string(line) + ")") {
  }
};

inline bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

inline bool is_letter(char c) {
  return (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z');
}

inline void validate_matrix_size(int size, int line = 0) {
  if (size < 1) throw InputError("Matrix size must be a positive integer.", line);
  if (size > max_size) throw InputError("Matrix size must be at most 2000.", line);
}

inline InputError wrong_row_length(int size, int line) {
  return InputError(
      "Each row in the matrix must have exactly " + std::to_string(size) + " characters.", line);
}

inline InputError foreign_character(int line) {
  return InputError("Matrix rows can only contain letters and numbers.", line);
}

// `lines` holds the input line of each row, where that is known.
inline void validate_matrix_content(int size, const Rows& rows, std::vector<int> lines = {}) {
  const auto side = static_cast<std::size_t>(size);
  if (rows.size() != side) {
    throw InputError("The matrix dont match with size.", lines.empty() ? 0 : lines.back());
  }
  lines.resize(side);
  for (std::size_t i = 0; i < side; ++i) {
    for (const char c : rows[i]) {
      if (!is_letter(c) && !is_digit(c)) throw foreign_character(lines[i]);
    }
    if (rows[i].size() != side) throw wrong_row_length(size, lines[i]);
  }
}

inline void validate_moves(int size, const std::vector<Cell>& moves, int line = 0) {
  for (const auto [x, y] : moves) {
    if (x >= 0 && x < size && y >= 0 && y < size) continue;
    throw InputError("Move is out of bounds for a matrix.", line);
  }
}

// ---- Input ----

// Splits a stream into words, commas and line ends. When the token is a line end, nothing after it
// has been read, so the program does not wait for a line that a player has no need to type.
class Scanner {
 public:
  explicit Scanner(std::streambuf& source) : source_(source) {
    for (const char byte : std::string_view("\xEF\xBB\xBF")) {
      if (source_.sgetc() == static_cast<unsigned char>(byte)) source_.sbumpc();
    }
    advance();
  }

  const std::string& token() const { return token_; }
  int line() const { return line_; }
  bool at_end() const { return token_.empty(); }
  bool at_line_end() const { return at_end() || token_[0] == '\n'; }
  bool at_word() const { return !at_line_end() && token_[0] != ','; }

  // The token as an integer. Values past every limit are clamped, so they cannot overflow.
  std::optional<int> number() const {
    const std::size_t sign = !at_end() && (token_[0] == '-' || token_[0] == '+') ? 1 : 0;
    if (token_.size() == sign) return std::nullopt;
    int value = 0;
    for (std::size_t i = sign; i < token_.size(); ++i) {
      if (!is_digit(token_[i])) return std::nullopt;
      value = std::min(value * 10 + token_[i] - '0', max_moves + 1);
    }
    return token_[0] == '-' ? -value : value;
  }

  // Reads the next token. A word is cut after max_size + 1 characters: that is longer than any
  // valid row, and it bounds the memory that bad input can take.
  void advance() {
    line_ += !at_end() && token_[0] == '\n' ? 1 : 0;
    token_.clear();
    while (is_space(source_.sgetc())) take();
    if (source_.sgetc() == end_of_file) return;
    token_ += take();
    if (!at_word()) return;
    while (continues_word(source_.sgetc()) && token_.size() <= max_size) token_ += take();
  }

  void skip_line_ends() {
    while (at_line_end() && !at_end()) advance();
  }

 private:
  static constexpr int end_of_file = std::char_traits<char>::eof();
  static constexpr int max_bytes = 64 << 20;  // Four times the largest game.

  static bool is_space(int c) { return c == ' ' || c == '\t' || c == '\r'; }
  static bool continues_word(int c) {
    return !is_space(c) && c != ',' && c != '\n' && c != end_of_file;
  }

  char take() {
    if (++bytes_ > max_bytes) throw InputError("The input is over 64 MiB.", line_);
    return static_cast<char>(source_.sbumpc());
  }

  std::streambuf& source_;
  std::string token_;
  int line_ = 1;
  int bytes_ = 0;
};

inline InputError malformed_move(int line) {
  return InputError("Each move must have exactly two numbers.", line);
}

inline InputError too_many_moves(int line) {
  return InputError("The number of moves must be from 0 to 1000000.", line);
}

// Appends the numbers up to the next comma or line end: the two of a move, or three if the count
// of moves comes first.
inline void read_numbers(Scanner& scanner, std::vector<int>& numbers) {
  for (; scanner.at_word(); scanner.advance()) {
    const std::optional<int> number = scanner.number();
    if (!number || numbers.size() == 3) throw malformed_move(scanner.line());
    numbers.push_back(*number);
  }
}

// The moves up to the end of the line. `numbers` holds any that were read ahead.
inline std::vector<Cell> parse_moves(Scanner& scanner, std::vector<int> numbers = {}) {
  std::vector<Cell> moves;
  while (!numbers.empty() || !scanner.at_line_end()) {
    read_numbers(scanner, numbers);
    if (numbers.size() != 2) throw malformed_move(scanner.line());
    if (moves.size() == max_moves) throw too_many_moves(scanner.line());
    moves.push_back({numbers[0], numbers[1]});
    numbers.clear();
    if (!scanner.at_line_end()) scanner.advance();
  }
  return moves;
}

inline std::vector<Cell> parse_moves(const std::string& line) {
  std::stringbuf source(line);
  Scanner scanner(source);
  return parse_moves(scanner);
}

struct Game {
  Rows rows;
  std::vector<Cell> moves;
};

// Reads a game. With `prompts` it asks for each part, and stops as soon as it has the moves.
class GameReader {
 public:
  GameReader(std::streambuf& source, std::ostream* prompts)
      : prompts_(prompts), scanner_(after_first_prompt(source)) {}

  Game read() {
    scanner_.skip_line_ends();
    size_ = scanner_.number().value_or(0);
    validate_matrix_size(size_, scanner_.at_end() ? 0 : scanner_.line());
    scanner_.advance();
    Rows rows = read_rows();
    return {std::move(rows), read_moves()};
  }

 private:
  // Scanner's constructor waits for input, so the first prompt must be shown before it runs.
  std::streambuf& after_first_prompt(std::streambuf& source) {
    if (prompts_ != nullptr) *prompts_ << "Matrix size: " << std::flush;
    return source;
  }

  // Moves to the next word, with a prompt if it has yet to be typed.
  void await(std::string_view prompt) {
    if (prompts_ != nullptr && scanner_.at_line_end()) *prompts_ << prompt << std::flush;
    scanner_.skip_line_ends();
  }

  // Whether the moves begin although rows are missing. A row may be all digits, so a number counts
  // as their start only if it is shorter than a row and the row before it has a letter.
  bool at_early_moves(const Rows& rows) const {
    return scanner_.number() && scanner_.token().size() < static_cast<std::size_t>(size_) &&
           !rows.empty() && std::any_of(rows.back().begin(), rows.back().end(), is_letter);
  }

  // Whether the word after the last row is one row too many: it is as long as that row, and is not
  // a number small enough to be the count of moves.
  bool at_extra_row(const Rows& rows) const {
    return scanner_.at_word() && !rows.empty() && scanner_.token().size() == rows.back().size() &&
           scanner_.number().value_or(max_moves + 1) > max_moves;
  }

  Rows read_rows() {
    Rows rows;
    std::vector<int> lines;
    const auto take_row = [&] {
      if (scanner_.token().size() > max_size) throw wrong_row_length(size_, scanner_.line());
      rows.push_back(scanner_.token());
      lines.push_back(scanner_.line());
      scanner_.advance();
    };
    for (int row = 1; row <= size_; ++row) {
      await("Row " + std::to_string(row) + " of " + std::to_string(size_) + ": ");
      if (scanner_.at_end() || at_early_moves(rows)) break;
      take_row();
      if (scanner_.token() == ",") throw foreign_character(scanner_.line());
    }
    last_row_line_ = scanner_.line();
    if (prompts_ != nullptr) validate_matrix_content(size_, rows, lines);
    await("Number of moves: ");
    if (at_extra_row(rows)) take_row();
    validate_matrix_content(size_, rows, lines);
    return rows;
  }

  // Removes the count of moves from the front of `numbers`, if it is there. A count stands alone on
  // its line or, in the one-line form, just before the first move.
  std::optional<int> take_count(std::vector<int>& numbers) const {
    const bool alone = numbers.size() == 1 && scanner_.at_line_end();
    if (!alone && !(numbers.size() == 3 && scanner_.line() == last_row_line_)) return std::nullopt;
    const int count = numbers[0];
    if (count < 0 || count > max_moves) throw too_many_moves(scanner_.line());
    numbers.erase(numbers.begin());
    return count;
  }

  std::vector<Cell> read_moves() {
    std::vector<int> numbers;
    read_numbers(scanner_, numbers);
    const int count_line = scanner_.line();
    const std::optional<int> count = take_count(numbers);
    std::vector<Cell> moves;
    while (true) {
      const std::vector<Cell> more = parse_moves(scanner_, std::move(numbers));
      numbers.clear();
      validate_moves(size_, more, scanner_.line());
      moves.insert(moves.end(), more.begin(), more.end());
      if (moves.size() > max_moves) throw too_many_moves(scanner_.line());
      const bool has_all = static_cast<int>(moves.size()) >= count.value_or(0);
      if (scanner_.at_end() || (prompts_ != nullptr && has_all)) break;
      await("Moves (x y, x y, ...): ");
    }
    if (count && *count != static_cast<int>(moves.size())) {
      throw InputError("The number of moves is given as " + std::to_string(*count) +
                           ", but the list has " + std::to_string(moves.size()) + ".",
                       count_line);
    }
    return moves;
  }

  std::ostream* prompts_;
  Scanner scanner_;
  int size_ = 0;
  int last_row_line_ = 0;
};

inline Game read_game(std::istream& input, std::ostream* prompts = nullptr) {
  return GameReader(*input.rdbuf(), prompts).read();
}

// On POSIX, isatty calls ioctl, for which a judge's system-call filter may kill the program. So
// fstat, which stdio itself calls, first rules out files and pipes.
inline bool input_is_terminal() {
#ifdef _WIN32
  return _isatty(0) != 0;
#else
  struct stat input {};
  return fstat(STDIN_FILENO, &input) == 0 && S_ISCHR(input.st_mode) && isatty(STDIN_FILENO) != 0;
#endif
}

}  // namespace matrixgame

#ifndef SOLUTION_NO_MAIN
int main() {
  using namespace matrixgame;
  std::ios::sync_with_stdio(false);
  try {
    const Game game = read_game(std::cin, input_is_terminal() ? &std::cerr : nullptr);
    std::cout << process_game(game.rows, game.moves) << '\n';
  } catch (const InputError& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
#endif
