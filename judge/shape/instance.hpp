#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shape/shape.hpp"

namespace judge {

// The tokens of a line, or of one part of a list with commas.
using Tokens = std::vector<std::string_view>;

// The trimmed lines that are not blank, since blank ones tell nothing about an input's shape.
std::vector<std::string_view> filled_lines(std::string_view text);
void split_tokens(std::string_view line, Tokens& tokens);
std::vector<std::string_view> split_at_commas(std::string_view line);

// The number without its point, after filling it up to that many decimals. A token such as 007 is
// no number, since it would not be written that way again.
std::optional<Value> scaled_number(std::string_view token, int decimals = 0);
std::string scaled_text(Value value, int decimals);

// The values of one field: a run for each of its lists or texts, or one run of its single tokens.
using Column = std::vector<Values>;

struct Section {
  std::vector<Column> columns;  // By field.
  std::vector<Values> rows;     // By block: the kind of each line.

  explicit Section(const Shape& shape);
  bool operator==(const Section&) const = default;
};

// One input, taken apart by its shape: what comes before the tests, and then each test.
using Instance = std::vector<Section>;

struct ReadInput {
  Instance instance;
  std::vector<std::size_t>
      offsets;        // Where in the text each row starts, and then where it stopped.
  std::string fault;  // Why the lines do not fit. It is empty if they do.
};

// These two look only at the lines, tokens and counts. `check` looks at ranges and traits too.
ReadInput read_input(const Shape& shape, std::string_view text);
std::optional<Instance> read_instance(const Shape& shape, std::string_view text);
std::string instance_text(const Shape& shape, const Instance& instance);

// It has the fields of the section's single lines, and of those before the tests.
Scope scope_of(const Shape& shape, const Instance& instance, std::size_t section);

// What the field's name stands for on the line with this index: its value, or else its length.
inline Value measure_at(const Field& field, const Column& column, std::size_t row) {
  return field.is_scalar() ? column[0][row] : static_cast<Value>(column[row].size());
}

// Puts into the scope the row's number, and the fields of its line from `first` to before `end`.
inline void enter_line(const Shape& shape, const Section& section, FieldId first, FieldId end,
                       std::size_t row, Scope& scope) {
  scope.item = static_cast<Value>(row) + 1;
  for (FieldId id = first; id < end; ++id) {
    scope.values[id] = measure_at(shape.fields[id], section.columns[id], row);
  }
}

// Takes out the block's lines for which `erases` is true.
void erase_rows(const Shape& shape, Section& section, std::size_t block,
                const std::vector<bool>& erases);

}  // namespace judge
