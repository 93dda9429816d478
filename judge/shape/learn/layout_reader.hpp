#pragma once

#include <array>
#include <functional>
#include <map>

#include "shape/learn/layout.hpp"

namespace judge {

struct InputLine {
  std::string_view text;
  std::size_t size;       // In tokens.
  unsigned word_columns;  // A bit for each of the first tokens that is no whole number.

  static InputLine of(std::string_view text);
  std::string_view token(std::size_t column) const;
};

// A place in one example.
struct Cursor {
  std::span<const InputLine> rest;
  Scope scope;
};

// Reads blocks from the examples, and keeps what it sees of their lines.
class BlockReader {
 public:
  BlockReader(const LayoutBlock& block, std::size_t index) : block_(block), index_(index) {}

  // Moves the cursor past the block. False if the lines do not fit it.
  bool read(Cursor& cursor, const std::function<void(const InputLine&)>& on_line = {});

  std::size_t lines = 0;
  std::size_t most_rows = 0;
  std::size_t most_tokens = 0;
  std::size_t fewest_tokens = SIZE_MAX;
  unsigned ever_words = 0;
  unsigned ever_numbers = 0;
  bool has_commas = false;

 private:
  bool fits(const InputLine& line, Scope& scope);

  const LayoutBlock& block_;
  std::size_t index_;
  std::map<std::string_view, std::size_t> sizes_;  // By the first token.
};

constexpr std::size_t most_blocks = 16;

// What each part of a reading costs, roughly in the symbols that it takes to describe. The cheapest
// reading wins. Costs below 0.1 only break ties.
namespace costs {
constexpr double unexplained = 1000;  // Nothing that costs this much is taken.
constexpr double least_block = 0.9;
constexpr double tests = 2.5;
constexpr double worth_of_own_size = 6;  // Tests may cost this much more if each has a size in it.

// A size that is an earlier token n costs nothing. These are added for a less likely one.
struct LinearSize {
  Value factor, addend;
  double cost;
};
constexpr std::array<LinearSize, 8> linear_sizes{{{1, 0, 0},
                                                  {1, -1, 0.5},
                                                  {1, 1, 0.9},
                                                  {2, 0, 0.9},
                                                  {3, 0, 1.3},
                                                  {2, 1, 1.4},
                                                  {2, -1, 1.4},
                                                  {1, -2, 1.4}}};
constexpr double power_size = 1.2, product_size = 1.5, twice_own_size = 0.5;
constexpr double used_again = 0.2, length_of_text = 0.6;
constexpr double later_place = 0.001;   // Of two equal counts, the first is taken first.
constexpr double later_edges = -0.002;  // But in "n m", it is m that counts the edges.
constexpr double square = 0.01;         // After "n m", n lines have m items, even if n = m.

// The forms of a line, and of a run of lines.
constexpr double tuple = 1, single_token = 0.6, repeated_token = 0.3;
constexpr double list = 1.3, token_before_list = 1.1, triangle = 2, tagged = 3.5;
constexpr double grid = 0.9, grid_of_used_size = 1.1;
constexpr double comma_list = 0.5, dearest_comma_count = 0.4;
constexpr double single_after_run = 0.01;  // Single lines tend to come first.

// Sizes that no token gives.
constexpr double fixed_rows = 3, fixed_length = 4, fixed_in_many_examples = 1;
constexpr double rows_to_the_end = 6, list_to_the_end = 7;

// Signs of a misreading.
constexpr double list_like_tuple = 1.5, stray_commas = 2, words_among_numbers = 1.5;
}  // namespace costs

// A token that later blocks may take their size from.
struct Variable {
  FieldId place;
  bool is_text;
  bool is_used = false;
};

// One way to read the start of all the examples.
struct Reading {
  std::vector<LayoutBlock> blocks{};
  std::vector<Variable> variables{};
  double cost = 0;
};

struct Step {
  Reading reading;
  std::vector<Cursor> cursors;
  std::size_t lines;  // How many its last block explains.
};

// Extends the reading by each block that could come next, but may leave out those that reach
// `cost_to_beat`. `sees_part` says that the cursors are only on each example's first test, which
// may be too small to tell much. It adds to `work` about the number of lines that it read.
std::vector<Step> next_steps(const Reading& reading, const std::vector<Cursor>& cursors,
                             bool sees_part, double cost_to_beat, std::size_t& work);

}  // namespace judge
