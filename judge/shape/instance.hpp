#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shape/shape.hpp"

namespace judge {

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

// Nothing unless the lines and counts fit the shape. Ranges and the rest are not looked at.
std::optional<Instance> read_instance(const Shape& shape, std::string_view text);
std::string instance_text(const Shape& shape, const Instance& instance);

// With the fields that stand just once in the section, or before the tests.
Scope scope_of(const Shape& shape, const Instance& instance, std::size_t section);

// What the field is on its line with this index, for an amount that refers to it.
inline Value amount_at(const Field& field, const Column& column, std::size_t row) {
  return field.is_scalar() ? column[0][row] : static_cast<Value>(column[row].size());
}

// Takes out the block's lines for which `erases` is true.
void erase_rows(const Shape& shape, Section& section, std::size_t block,
                const std::vector<bool>& erases);

}  // namespace judge
