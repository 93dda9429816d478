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

// A value that `conform` is to choose.
constexpr Value unset = std::numeric_limits<Value>::min();

// The values of one field: a run for each of its lists or texts, or one run of its single tokens.
using Column = std::vector<Values>;

inline std::size_t count_values(const Column& column) {
  std::size_t count = 0;
  for (const Values& run : column) count += run.size();
  return count;
}

struct Section {
  std::vector<Column> columns;  // By field.
  std::vector<Values> rows;     // By block: the kind of each line.

  explicit Section(const Shape& shape);
  bool operator==(const Section&) const = default;
};

// One input, taken apart by its shape: what comes before the tests, and then each test.
using Instance = std::vector<Section>;

// Nothing if the lines, tokens or counts do not fit. Values out of range are taken as they are.
std::optional<Instance> read_instance(const Shape& shape, std::string_view text);
std::string instance_text(const Shape& shape, const Instance& instance);

struct Violation {
  std::size_t line;  // From 1.
  std::string rule;  // Such as "k is 7; the shape says at most n-1, which is 4".
  Source source = Source::written;
};

// How near the values come to each bound of a shape. It is negative for one that they pass.
using LeastGaps = std::map<const Bound*, Value>;

constexpr std::size_t most_violations = 20;

// The first violations, by line, and none if the input has the shape. Those of a guess give way to
// others if there are too many. If the input's lines and tokens do not fit, that is the only one,
// since the values after it have no meaning.
std::vector<Violation> check(const Shape& shape, std::string_view input, LeastGaps* gaps = nullptr);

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

// Of the items of a list on one line. On repeated lines, it is of what the name stands for.
// It stops one past ±largest_value.
Value sum_of(const Shape& shape, const Section& section, FieldId id);

// Puts into the scope the field's items and their sum, if some expression takes those.
void enter_run(const Shape& shape, const Section& section, FieldId id, Scope& scope);

// Swaps two of the lines of this kind.
void swap_lines(const Shape& shape, Section& section, const LineKind& kind, std::size_t first,
                std::size_t second);

}  // namespace judge
