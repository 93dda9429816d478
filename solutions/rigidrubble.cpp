// Rigid Rubble
//
// Problem. A board of up to 30 x 30 cells holds rocks (#) and rigid pieces, one for each letter.
// A piece is held if it rests on the floor, a rock or a held piece; all others fall together, a
// row at a time. When all are held, the letters of every full row vanish and the rest settles
// again. Print the final board and the number of rows cleared.
//
// Idea. Store each piece as one bit mask per column, so that "does it touch the ground?" is one
// AND. Then watch a settle from the falling pieces' point of view: they stand still and the ground
// rises towards them. A piece that the ground reaches after d rows drops by d, once, and becomes
// ground itself.
//
// Why it is right. A held piece rests on things that do not move, so it stays held until the next
// clear, and its mark need not be found again. Loose pieces all move alike, so they never meet
// each other. A piece joins the ground only by touching it, which gives the least held set:
// pieces that rest only on each other go on falling. This is Dijkstra's algorithm with unit
// steps, where a piece's distance is its drop.
//
// Cost. With P <= 26 pieces and H rows there are at most H + 1 settles, of at most P^2 mask tests
// each, plus P * H tests for all the falling. A test is four 256-bit operations. Pieces are tried
// in the order in which they last landed, so a settle usually takes about 2P tests.
//
// Needs GCC (MinGW-w64 too) or Clang, with C++17: it uses their vector extensions, which MSVC
// lacks. It builds for x86 and ARM, and picks AVX2 at run time on x86-64 outside Windows. On
// Windows, do not turn AVX on with -mavx2 or -march=native.

#include <algorithm>
#include <array>
#include <bitset>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace rigidrubble {

using Grid = std::vector<std::string>;

struct Result {
  Grid grid;
  int cleared;
};

constexpr int max_side = 30;
constexpr char rock = '#';
constexpr char empty = '.';

// ---- Sets of cells ----

using Rows = std::uint32_t;  // Bit r stands for row r, so a left shift moves down.
using Lanes = Rows __attribute__((vector_size(32)));
using Words = long long __attribute__((vector_size(32)));

// A set of cells: one Rows for each of 32 columns, eight to a vector. Nothing moves sideways, so
// the order of the columns does not matter.
struct Cells {
  Lanes a, b, c, d;

  Cells operator&(const Cells& x) const { return {a & x.a, b & x.b, c & x.c, d & x.d}; }
  Cells operator|(const Cells& x) const { return {a | x.a, b | x.b, c | x.c, d | x.d}; }
  Cells operator~() const { return {~a, ~b, ~c, ~d}; }
  Cells up() const { return {a >> 1, b >> 1, c >> 1, d >> 1}; }
  Cells down(int rows) const { return {a << rows, b << rows, c << rows, d << rows}; }
  Cells within(Rows rows) const { return {a & rows, b & rows, c & rows, d & rows}; }

  Rows complete_rows() const {
    const Lanes all = a & b & c & d;
    return all[0] & all[1] & all[2] & all[3] & all[4] & all[5] & all[6] & all[7];
  }
};

// A Processor, Portable or Avx2, supplies `any`: whether a set has a cell. It is the one operation
// on Cells that compilers do not turn into good vector code by themselves.
struct Portable {
  static bool any(const Cells& x) {
    const auto words = reinterpret_cast<Words>(x.a | x.b | x.c | x.d);
    return (words[0] | words[1] | words[2] | words[3]) != 0;
  }
};

// AVX2 is left out on Windows. There GCC aligns the stack to only 16 bytes, yet stores 32-byte
// vectors on it with instructions that crash unless it is aligned to 32.
#if defined(__x86_64__) && !defined(_WIN32) && !defined(__CYGWIN__)
struct Avx2 {
  [[gnu::target("avx2")]] static bool any(const Cells& x) {
    const auto words = reinterpret_cast<Words>(x.a | x.b | x.c | x.d);
    return __builtin_ia32_ptestz256(words, words) == 0;
  }
};
#endif

// The board is padded to 32 x 32 with rocks, which supplies the floor and fills short rows.
struct Board {
  Cells rocks;
  std::array<Cells, 32> pieces;  // Indexed by the low five bits of the letter: A is 1.
  bool changed = false;          // Whether any cell has moved or been cleared.
};

// ---- The game ----
//
// These functions are always inlined, so that they are compiled with AVX2 inside solve_with_avx2
// and without it elsewhere.

// The pieces that still have cells, in the order in which they last landed.
struct Queue {
  std::array<Cells*, 26> pieces;
  int size;
};

// Drops every piece to where it is held, and returns all occupied cells.
//
// Masks are in one of two frames. In the board's frame, bit r is row r. The falling frame sinks
// with the loose pieces, so their masks need no update: its bit r is row r + drop of the board.
// Whenever a piece is tested:
//
//   Board's frame  `board.rocks`; the pieces before `landed` in the queue, each in its final place;
//                  and `occupied`, the union of all these.
//   Falling frame  The pieces from `landed` on, unchanged since the settle began; and `ground`, the
//                  cells directly above an occupied one: `occupied` moved up by drop + 1 rows.
//
// So a loose piece is held exactly when it meets `ground`. It then extends `ground` while still in
// the falling frame, and only after that does down(drop) take it to the board's frame.
template <class Processor>
[[gnu::always_inline]] inline Cells settle(Board& board, Queue& queue, Processor cpu) {
  Cells occupied = board.rocks;
  Cells ground = board.rocks;
  int landed = 0;
  for (int drop = 0; landed < queue.size; ++drop) {
    ground = ground.up();
    if (drop > 0) board.changed = true;
    for (int landed_before = -1; landed != landed_before;) {
      landed_before = landed;
      for (int i = landed; i < queue.size; ++i) {
        Cells& piece = *queue.pieces[i];
        if (!cpu.any(piece & ground)) continue;
        ground = ground | piece.up();
        piece = piece.down(drop);
        occupied = occupied | piece;
        std::swap(queue.pieces[i], queue.pieces[landed++]);
      }
    }
  }
  return occupied;
}

// Erases the letters in these rows, and forgets pieces that have no cell left.
template <class Processor>
[[gnu::always_inline]] inline void clear(Rows rows, Queue& queue, Processor cpu) {
  int kept = 0;
  for (int i = 0; i < queue.size; ++i) {
    Cells* piece = queue.pieces[i];
    *piece = piece->within(~rows);
    queue.pieces[kept] = piece;
    kept += cpu.any(*piece) ? 1 : 0;
  }
  queue.size = kept;
}

// Settles and clears until no row is full. Returns the number of rows cleared.
template <class Processor>
[[gnu::always_inline]] inline int play(Board& board, Processor cpu) {
  Queue queue;
  queue.size = 0;
  for (int letter = 1; letter <= 26; ++letter) {
    if (cpu.any(board.pieces[letter])) queue.pieces[queue.size++] = &board.pieces[letter];
  }
  const Rows only_rocks = board.rocks.complete_rows();
  for (int cleared = 0;;) {
    const Rows full = settle(board, queue, cpu).complete_rows() & ~only_rocks;
    if (full == 0) return cleared;
    cleared += static_cast<int>(std::bitset<32>(full).count());
    clear(full, queue, cpu);
    board.changed = true;
  }
}

// ---- Between characters and masks ----
//
// A row of 32 characters is one Lanes. Transposing the bits of 32 such rows turns them into bit
// planes: plane k is the set of cells whose character has bit k. The same step turns them back.

using Bits = std::array<Lanes, 32>;
constexpr int letter_bit = 6;  // Set in A to Z, clear in '.' and '#'.

// Swaps the off-diagonal blocks of a 32 x 32 bit matrix in each lane, then theirs, and so on.
template <int block = 16, Rows low_bits = 0x0000FFFF>
void transpose(Bits& bits) {
  for (int first = 0; first < 32; first += 2 * block) {
    for (int i = first; i < first + block; ++i) {
      const Lanes differing = ((bits[i] >> block) ^ bits[i + block]) & low_bits;
      bits[i] ^= differing << block;
      bits[i + block] ^= differing;
    }
  }
  if constexpr (block > 1) transpose<block / 2, low_bits ^ (low_bits << block / 2)>(bits);
}

inline Cells plane(const Bits& bits, int k) {
  return {bits[k], bits[k + 8], bits[k + 16], bits[k + 24]};
}

inline void set_plane(Bits& bits, int k, const Cells& cells) {
  bits[k] = cells.a;
  bits[k + 8] = cells.b;
  bits[k + 16] = cells.c;
  bits[k + 24] = cells.d;
}

// Copies a row of up to 32 characters. From 16 on it uses two overlapping 16-byte copies, which
// compile to vector moves and are much quicker than a memcpy of variable length.
inline void copy_row(const char* from, char* to, std::size_t width) {
  if (width < 16) {
    std::memcpy(to, from, width);
  } else {
    std::memcpy(to, from, 16);
    std::memcpy(to + width - 16, from + width - 16, 16);
  }
}

// Turns the grid into masks. pieces[0] starts as the cells of all letters. Plane k, for k from 0
// to 4, then splits each set by bit k of the letter, which leaves one letter in each set.
inline void load(const Grid& grid, Board& board) {
  Bits bits;
  bits.fill(Lanes{} + 0x01010101U * rock);
  for (std::size_t row = 0; row < grid.size(); ++row) {
    copy_row(grid[row].data(), reinterpret_cast<char*>(&bits[row]), grid[row].size());
  }
  transpose(bits);
  board.pieces[0] = plane(bits, letter_bit);
  board.rocks = ~board.pieces[0] & plane(bits, 0);  // '#' is odd and '.' is even.
  for (int k = 0; k < 5; ++k) {
    const Cells has_bit = plane(bits, k);
    for (int code = 0; code < 1 << k; ++code) {
      board.pieces[code + (1 << k)] = board.pieces[code] & has_bit;
      board.pieces[code] = board.pieces[code] & ~has_bit;
    }
  }
}

// Turns the masks back into the grid: the reverse of load. It rebuilds the planes by merging the
// sets of letters in place, so board.pieces is meaningless afterwards.
inline void store(Board& board, Grid& grid) {
  Bits bits;
  set_plane(bits, 7, Cells{});
  set_plane(bits, 5, Cells{});
  for (int k = 4; k >= 0; --k) {
    Cells has_bit{};
    for (int code = 0; code < 1 << k; ++code) {
      has_bit = has_bit | board.pieces[code + (1 << k)];
      board.pieces[code] = board.pieces[code] | board.pieces[code + (1 << k)];
    }
    set_plane(bits, k, has_bit);
  }
  set_plane(bits, letter_bit, board.pieces[0]);
  const Cells gaps = ~(board.pieces[0] | board.rocks);
  for (int k = 0; k < letter_bit; ++k) {
    if ((rock >> k & 1) != 0) set_plane(bits, k, plane(bits, k) | board.rocks);
    if ((empty >> k & 1) != 0) set_plane(bits, k, plane(bits, k) | gaps);
  }
  transpose(bits);
  for (std::size_t row = 0; row < grid.size(); ++row) {
    copy_row(reinterpret_cast<const char*>(&bits[row]), grid[row].data(), grid[row].size());
  }
}

template <class Processor>
[[gnu::always_inline]] inline Result solve_on(Processor cpu, Grid grid) {
  Board board;
  load(grid, board);
  const int cleared = play(board, cpu);
  if (board.changed) store(board, grid);
  return {std::move(grid), cleared};
}

#if defined(__x86_64__) && !defined(_WIN32) && !defined(__CYGWIN__)
[[gnu::target("avx2"), gnu::flatten]] inline Result solve_with_avx2(Grid grid) {
  return solve_on(Avx2(), std::move(grid));
}
#endif

// The grid must be valid, as parse returns it.
inline Result solve(Grid grid) {
#if defined(__x86_64__) && !defined(_WIN32) && !defined(__CYGWIN__)
  if (__builtin_cpu_supports("avx2")) return solve_with_avx2(std::move(grid));
#endif
  return solve_on(Portable(), std::move(grid));
}

// ---- Input and output ----

constexpr std::size_t max_input_bytes = 1 << 20;
constexpr std::string_view blanks = " \t\r\n";

struct InputError : std::runtime_error {
  using std::runtime_error::runtime_error;
  InputError(int line, const std::string& cause)
      : std::runtime_error("line " + std::to_string(line) + ": " + cause) {}
};

struct Puzzle {
  Grid grid;
  bool in_notation;  // Given as grid = [...], and so answered as ([...], n).
};

class Cursor {
 public:
  explicit Cursor(std::string_view text) : rest_(text) {}

  int line() const { return line_; }

  // The next character that is not blank, or '\n' at the end of the input.
  char peek() {
    for (; !rest_.empty() && blanks.find(rest_[0]) != std::string_view::npos;
         rest_.remove_prefix(1)) {
      line_ += rest_[0] == '\n' ? 1 : 0;
    }
    return rest_.empty() ? '\n' : rest_[0];
  }

  bool at_end() { return peek() == '\n'; }

  bool accept(std::string_view word) { return !at_end() && accept_here(word); }

  bool accept_here(std::string_view word) {
    if (rest_.substr(0, word.size()) != word) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  std::string_view take_until(std::string_view stops) {
    const std::size_t length =
        std::find_first_of(rest_.begin(), rest_.end(), stops.begin(), stops.end()) - rest_.begin();
    const std::string_view taken = rest_.substr(0, length);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  std::string_view take_line() {
    const std::string_view text = take_until("\r\n");
    return text.substr(0, text.find_last_not_of(blanks) + 1);
  }

 private:
  std::string_view rest_;
  int line_ = 1;
};

inline void add_row(Grid& grid, std::string_view row, int line) {
  for (std::size_t column = 0; column < row.size(); ++column) {
    const char cell = row[column];
    if (cell == empty || cell == rock || (cell >= 'A' && cell <= 'Z')) continue;
    const std::string shown = cell >= ' ' && cell <= '~'
                                  ? std::string("character '") + cell + "'"
                                  : "byte " + std::to_string(static_cast<unsigned char>(cell));
    throw InputError(line, "unexpected " + shown + " in column " + std::to_string(column + 1) +
                               "; a cell is '.', '#' or A to Z");
  }
  const auto has = [&] { return "the row has " + std::to_string(row.size()) + " cells"; };
  if (row.empty() || row.size() > max_side) {
    throw InputError(line, has() + "; it must have 1 to 30");
  }
  if (!grid.empty() && row.size() != grid[0].size()) {
    throw InputError(line, has() + ", but the first row has " + std::to_string(grid[0].size()));
  }
  if (grid.size() == max_side) throw InputError(line, "the board has more than 30 rows");
  grid.emplace_back(row);
}

inline Grid parse_notation(Cursor& cursor) {
  const auto expect = [&](std::string_view word) {
    if (!cursor.accept(word)) throw InputError(cursor.line(), "expected " + std::string(word));
  };
  cursor.accept("Input:");
  if (cursor.accept("grid")) expect("=");
  expect("[");
  Grid grid;
  while (!cursor.accept("]")) {
    const std::string quote(1, cursor.peek());
    if (quote != "\"" && quote != "'") {
      throw InputError(cursor.line(), "expected a quoted row or ]");
    }
    expect(quote);
    const std::string_view row = cursor.take_until("\"'\r\n");
    if (!cursor.accept_here(quote)) throw InputError(cursor.line(), "the quote is not closed");
    add_row(grid, row, cursor.line());
    if (cursor.peek() != ']' && !cursor.at_end()) expect(",");
  }
  if (!cursor.at_end()) throw InputError(cursor.line(), "unexpected text after the board");
  return grid;
}

inline std::size_t parse_side(Cursor& header, int line) {
  const bool negative = header.accept("-");
  const std::string_view digits = header.take_until(blanks);
  if (digits.empty() || digits.find_first_not_of("0123456789") != std::string_view::npos) {
    throw InputError(line, "the header must be two numbers, H and W");
  }
  int side = 0;
  for (const char digit : digits) side = std::min(side * 10 + digit - '0', max_side + 1);
  if (negative || side < 1 || side > max_side) throw InputError(line, "H and W must be 1 to 30");
  return side;
}

inline Grid parse_rows(Cursor& cursor) {
  Grid grid;
  while (!cursor.at_end()) add_row(grid, cursor.take_line(), cursor.line());
  return grid;
}

inline Grid parse_header_and_rows(Cursor& cursor) {
  const int line = cursor.line();
  Cursor header(cursor.take_line());
  const std::size_t height = parse_side(header, line);
  const std::size_t width = parse_side(header, line);
  if (!header.at_end()) throw InputError(line, "the header must be two numbers, H and W");
  Grid grid = parse_rows(cursor);
  const std::size_t real_width = grid.empty() ? 0 : grid[0].size();
  if (grid.size() != height || real_width != width) {
    throw InputError(line, "the header says " + std::to_string(height) + " rows of " +
                               std::to_string(width) + ", but the board has " +
                               std::to_string(grid.size()) + " rows of " +
                               std::to_string(real_width));
  }
  return grid;
}

inline Puzzle parse(std::string_view text) {
  if (text.size() > max_input_bytes) {
    throw InputError("the input is over 1 MiB; a board has at most 30 rows of 30 cells");
  }
  Cursor cursor(text);
  cursor.accept_here("\xEF\xBB\xBF");
  const char first = cursor.peek();
  const bool in_notation =
      first == '[' || Cursor(cursor).accept("Input:") || Cursor(cursor).accept("grid");
  const bool has_header = first == '-' || (first >= '0' && first <= '9');
  Grid grid = in_notation  ? parse_notation(cursor)
              : has_header ? parse_header_and_rows(cursor)
                           : parse_rows(cursor);
  if (grid.empty()) throw InputError("there is no board in the input");
  return {std::move(grid), in_notation};
}

inline std::string format(const Result& result, bool in_notation) {
  std::string text;
  for (const std::string& row : result.grid) {
    text += in_notation ? (text.empty() ? "([\"" : ", \"") + row + '"' : row + '\n';
  }
  const std::string count = std::to_string(result.cleared);
  return text + (in_notation ? "], " + count + ")\n" : count + '\n');
}

// Stops reading just past max_input_bytes, so that parse can refuse an endless input at once.
inline std::string read_input(std::FILE* file) {
  std::string text;
  std::array<char, 4096> chunk;
  while (text.size() <= max_input_bytes && std::feof(file) == 0 && std::ferror(file) == 0) {
    text.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), file));
  }
  return text;
}

}  // namespace rigidrubble

#ifndef SOLUTION_NO_MAIN
int main() {
  using namespace rigidrubble;
  try {
    Puzzle puzzle = parse(read_input(stdin));
    std::fputs(format(solve(std::move(puzzle.grid)), puzzle.in_notation).c_str(), stdout);
  } catch (const InputError& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
  }
}
#endif
