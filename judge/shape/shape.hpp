#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "base/text.hpp"

namespace judge {

// The shape of a problem's inputs: which lines they have, and what the values on them satisfy.
// One model makes inputs, checks them, and keeps the edits of shrinking and searching valid.

using Value = std::int64_t;
using Values = std::vector<Value>;
using FieldId = std::size_t;

// The difference of any two fits a Value.
constexpr Value largest_value = 4'000'000'000'000'000'000;
constexpr Value most_values_in_input = 50'000'000;

// Stands for i: the place in a list, or else the number of the line, from 1.
constexpr FieldId item_number = std::numeric_limits<FieldId>::max();

// times * of * by / over + add, as in 7, n - 1, 2n, n / 2 or n * m. A text stands for its length.
struct Amount {
  Value add = 0;
  std::optional<FieldId> of{};
  Value times = 1;
  std::optional<FieldId> by{};
  bool is_power = false;  // Then 2^of stands in place of `of`.

  Value over = 1;

  bool uses(FieldId field) const { return of == field || by == field; }
  bool operator==(const Amount&) const = default;
};

struct AmountRange {
  Amount low;
  Amount high;

  bool is_exact() const { return low == high; }
  bool uses(FieldId field) const { return low.uses(field) || high.uses(field); }
};

// One token of a line, or a list of them.
struct Field {
  enum class Type { number, text, word };
  enum class Order { any, ascending, descending };

  std::string name;
  Type type = Type::number;
  AmountRange range{};                  // For a text or a word, of the places in `symbols`.
  std::optional<AmountRange> length{};  // Of a list or a text.
  int decimals = 0;                     // Numbers are held without their point.
  Words symbols{};                      // A text's characters, or the words to choose from.
  std::optional<FieldId> differs_from{};

  // These hold for each list, and for a single token over all the lines that have it.
  Order order = Order::any;
  bool is_distinct = false;
  bool is_permutation = false;
  bool is_numeral = false;  // A text that is a whole number of any length.
  Values once{};  // Symbols that occur just once in all its lines, such as a maze's start.

  bool is_scalar() const { return !length; }
  void set_symbols(Words all);
};

using LineKind = std::vector<FieldId>;

// One line, or a run of lines.
struct Block {
  // What holds for the first two fields of its lines, taken as edges.
  enum class Pairs { any, distinct, simple, tree };

  std::optional<AmountRange> rows{};
  std::vector<LineKind> kinds{};  // If there are several, each starts with a word of its own.
  bool is_comma_list = false;     // Its rows share one line.
  Pairs pairs = Pairs::any;
  bool is_connected = false;
};

struct Shape {
  std::vector<Field> fields;
  std::vector<Block> blocks;
  std::optional<Amount> tests{};  // How often the blocks from `first_of_test` on are repeated.
  std::size_t first_of_test = 0;
  Value most_values = most_values_in_input;

  // Section 0 of an input is what comes before the tests, or all of it.
  std::pair<std::size_t, std::size_t> blocks_of(std::size_t section) const;
  // Whether it is how many there are of something: lines, items, characters or tests.
  bool is_count(FieldId field) const;
  // Whether it is that, or what the numbers of a list or of many lines go up to.
  bool is_size(FieldId field) const;
  const Block& block_of(FieldId field) const;
  // The greatest that it can be in any input.
  Value greatest(const Amount& amount) const;
};

// The values of the fields that have been read, which later amounts refer to.
struct Scope {
  Values values;
  Value item = 1;

  Value operator()(const Amount& amount) const;
};

}  // namespace judge
