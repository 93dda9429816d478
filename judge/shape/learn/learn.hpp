#pragma once

#include <array>
#include <map>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "shape/instance.hpp"

namespace judge {

// The first step of learning: which lines are counted by which numbers.

// A line of up to this many tokens may be a tuple, whose tokens each have a meaning of their own.
constexpr std::size_t longest_tuple = 8;

// A layout has no fields yet, so its expressions refer to a token by its block and column.
constexpr FieldId place_of(std::size_t block, std::size_t column) {
  return block * longest_tuple + column;
}

struct LayoutBlock {
  enum class Rows { one, counted, between_commas, to_the_end };
  enum class Form {
    tuple,
    list,    // After `scalars` single tokens.
    tagged,  // The first token says how many follow.
  };

  Rows rows = Rows::one;
  Expression count{};
  Form form = Form::tuple;
  std::size_t scalars = 0;
  std::optional<Expression> length{};  // Of the list; none if it goes on to the end of the line.
  std::optional<FieldId> width{};      // In a grid, the place that gives the length of each line.

  bool uses(FieldId place) const {
    return count.uses(place) || width == place || (length && length->uses(place));
  }
};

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

  // Moves the cursor past the block, and adds its lines to `seen`. False if they do not fit it.
  bool read(Cursor& cursor, Tokens* seen = nullptr);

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

struct Layout {
  std::vector<LayoutBlock> blocks;
  bool has_tests = false;  // Then the first token says how often the other blocks are repeated.
  std::vector<Tokens> lines{};  // Those of the examples, by block.
};

// The second step of learning: a field for each token of the layout, as a number, a text or one of
// a few words.
Shape shape_with_fields(const Layout& layout);

// The first two steps together: the simplest layout that all the examples have, as a shape whose
// ranges are still open.
std::optional<Shape> learn_open_shape(const std::vector<std::string_view>& examples);

// The third step of learning: what the values of all the examples have in common.

struct FieldFacts {
  // What is left when another field's value is subtracted from this one's.
  struct Difference : Interval {
    bool is_ever_zero = false;
  };

  Interval values;
  Interval lengths;
  std::vector<Expression> length_rules;  // Such as n or 2*n, if every text is that long.
  std::size_t runs = 0;
  std::size_t count = 0;
  std::size_t longest_run = 0;
  std::size_t steps = 0;  // How many neighbours differ.
  std::map<FieldId, Difference> differences;
  bool ascends = true;
  bool descends = true;
  bool is_distinct = true;
  bool is_consecutive = true;  // The values of each run have no gaps.
  Interval least_of_run;
  bool are_numerals = true;
  std::vector<Interval> symbol_counts;  // How often each symbol occurs in one section.
};

// Of the first two fields of a block's lines.
struct PairFacts {
  bool are_distinct = true;
  bool are_simple = true;
  std::vector<FieldId> connected;  // The earlier fields whose number of vertices they connect.

  bool connect(FieldId size) const { return contains(connected, size); }
};

struct Observations {
  std::vector<FieldFacts> fields;
  std::vector<PairFacts> pairs;  // By block.
  std::vector<Interval> rows;    // By block.
  Value most_values = 0;

  explicit Observations(const Shape& shape);
  void add(const Shape& shape, const Instance& instance);
};

inline bool has_whole_pairs(const Shape& shape, const Block& block) {
  return shape.has_pairs(block) && shape.fields[block.first_field()].decimals == 0 &&
         shape.fields[block.first_field() + 1].decimals == 0;
}

// The last step of learning: narrows the shape's open ranges to what was observed.
Shape constrained(Shape shape, const Observations& seen);

}  // namespace judge
