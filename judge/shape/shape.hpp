#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"
#include "shape/expression.hpp"

namespace judge {

// The shape of a problem's inputs: which lines they have, and what the values on them satisfy.
// One model makes inputs, checks them, and keeps the edits of shrinking and searching valid.

constexpr Value most_values_in_input = 50'000'000;

// One token of a line, or a list of them.
struct Field {
  enum class Type { number, text, word };
  enum class Order { any, ascending, descending };
  enum class Numbers { any, even, odd, prime, power_of_two };

  std::string name;
  Type type = Type::number;
  Range range{};                  // The values of a text or a word are indexes into `symbols`.
  std::optional<Range> length{};  // Of a list or a text.
  int decimals = 0;               // Numbers are held without their point.
  Words symbols{};                // A text's characters, or the words to choose from.
  std::vector<Expression> differs_from{};
  std::optional<Expression> divisor{};
  Numbers numbers = Numbers::any;

  // These take the place of `range` for the first item, the last, and item r on line r.
  std::optional<Range> start{};
  std::optional<Range> end{};
  std::optional<Range> diagonal{};

  // These hold for each list, and for a single token over all the lines that have it.
  Order order = Order::any;
  bool is_distinct = false;
  bool is_permutation = false;
  bool is_tree = false;      // The items are the parents of the vertices from 1 or from 2 on.
  bool is_numeral = false;   // A text that is a whole number of any length.
  bool is_balanced = false;  // A text of two symbols, the first of which opens a bracket.

  // These hold over all its lines.
  Values once{};               // Values that occur just once, such as a maze's start.
  Values needed{};             // Values that occur at least once. A kind's first word may be one.
  std::optional<Range> sum{};  // As sum_of has it.
  bool is_symmetric = false;

  bool starts_line = false;  // What a block repeats goes on here, on the next line.

  bool is_scalar() const { return !length; }
  bool has_value_rule() const {
    return numbers != Numbers::any || divisor || !differs_from.empty();
  }
  bool has_item_range() const { return start || end || diagonal; }
  bool has_order_rule() const { return order != Order::any || is_distinct || is_permutation; }
  // Of the item at that place among `count`, both from 0. `row` is that of the list's line.
  const Range& range_at(Value place, Value count, Value row) const {
    if (diagonal && place == row) return *diagonal;
    if (start && place == 0) return *start;
    return end && place + 1 == count ? *end : range;
  }
  // The range of what its name stands for in an expression: its value, or else its length.
  const Range& measure() const { return length ? *length : range; }
  void set_symbols(Words all);
  void must_differ_from(const Expression& other) {
    if (!contains(differs_from, other)) differs_from.push_back(other);
  }
  // Only that many of the symbols may occur, as in "the first k letters".
  void keep_first(const Expression& count);
  static Field any_text(const Range& length, bool has_blanks);
};

// As a shape spells them, in the order of Field::Numbers.
constexpr std::array<const char*, 5> names_of_numbers{"", "even", "odd", "prime", "power of two"};

constexpr std::array<std::pair<const char*, std::optional<Range> Field::*>, 3> ranges_of_items{
    {{"starts with", &Field::start}, {"ends with", &Field::end}, {"diagonal", &Field::diagonal}}};

using LineKind = std::vector<FieldId>;

// One line, or a run of lines. It has at least one kind, and each kind at least one field.
struct Block {
  // What holds for the first two fields of its lines, taken as edges. Each implies those before it.
  enum class Pairs { any, distinct, simple, tree };

  std::optional<Range> rows{};
  std::vector<LineKind> kinds{};  // If there are several, each starts with a word of its own.
  bool is_comma_list = false;     // Its rows share one line.
  Pairs pairs = Pairs::any;
  bool is_connected = false;
  bool is_acyclic = false;  // With each edge directed from the first field to the second.
  LineKind key{};           // No two lines agree in all of these fields.

  FieldId first_field() const { return kinds[0][0]; }
  FieldId last_field() const { return kinds.back().back(); }
  bool has_distinct_pairs() const { return pairs == Pairs::distinct || pairs == Pairs::simple; }
  bool has_pair_rule() const { return pairs != Pairs::any || is_connected || is_acyclic; }
};

// Such as "the sum of n over all tests is at most 200000".
struct Sum {
  Expression term;
  Bound most;  // It uses no field of a test.
};

// How one argument of a function is made of fields. Those on repeated lines make a list, and
// several on one line a tuple.
struct Argument {
  enum class Form {
    plain,
    characters,  // A text is a list of them.
    tree,        // Of the two lists that TreeLists describes.
  };

  std::string name;
  LineKind fields;
  Form form = Form::plain;
};

// A field that is in no argument must be a count, which the arguments' lengths give.
struct Signature {
  std::vector<Argument> arguments;
  // If it is set, those are for its constructor, and the last block has the calls of its methods.
  std::string class_name{};
  bool is_bare = false;  // The inputs have no names, but a value on each line.
};

struct Shape {
  std::vector<Field> fields;  // In the order of the input.
  std::vector<Block> blocks;
  std::optional<Expression> tests{};  // How often the blocks from `first_of_test` on are repeated.
  std::size_t first_of_test = 0;
  std::vector<Sum> sums{};  // There are none without `tests`.
  Value most_values = most_values_in_input;
  Words unread{};  // The statement's sentences that may limit the input, and were not understood.
  std::optional<Signature> signature{};  // If its inputs are a function's arguments.

  // Whether any bound is only guessed or any sentence unread, so that an input of this shape may
  // not be valid. Any other shape is confirmed.
  bool is_guess() const;
  // The fields with a guessed bound, by their names.
  Words guessed_names() const;
  void set_source(Source source);

  // The first block of a section, and one past its last. Section 0 of an input is what comes before
  // the tests, or all of it, and section k is test k.
  std::pair<std::size_t, std::size_t> blocks_of(std::size_t section) const;
  // The field must be on a line of one of the blocks.
  const Block& block_of(FieldId field) const;
  // Whether the next field is in the same block.
  bool has_next(FieldId field) const { return field < block_of(field).last_field(); }
  bool is_in_test(FieldId field) const;
  // Whether the field says how many lines, items, characters or tests there are.
  bool is_count(FieldId field) const;
  // Whether it is a count, or the upper bound of many numbers, as n is of a graph's vertices.
  bool is_size(FieldId field) const;
  // Whether the block is a run of lines that all start with two numbers.
  bool has_pairs(const Block& block) const;
  // Whether the field is a list of numbers on one line, or is on repeated lines and no word.
  bool has_sum(FieldId field) const;

  // One in which no field has been read yet.
  Scope empty_scope() const;

  // No input makes the expression greater.
  Value greatest(const Expression& expression) const;
  // About how many values the field can have in one input, over all its lines and all tests.
  double greatest_count(FieldId field) const;
  // What the field can be on any of `items` lines or positions. `scope` has the earlier lines.
  Interval reach(FieldId field, const Scope& scope, std::size_t items) const;
};

// The narrowest shape that every example has, if there is one. All its bounds are guessed.
std::optional<Shape> learn_shape(std::vector<std::string_view> examples);

// As `judge shape` prints it, and as parse_shape reads it.
std::string shape_text(const Shape& shape);
std::string field_text(const Shape& shape, const Field& field);
std::string key_text(const Shape& shape, const Block& block);
// A number, or a symbol in quotes.
std::string value_text(const Field& field, Value value);
std::string expression_text(const Shape& shape, const Expression& expression, int decimals = 0);

// Every bound of the result is `Source::written`. A mistake is an Error with its line and column,
// and so is a shape whose inputs could have more than `most_values_in_input` values.
Shape parse_shape(std::string_view text, const std::string& file);

}  // namespace judge
