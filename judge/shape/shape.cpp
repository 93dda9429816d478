#include "shape/shape.hpp"

#include <algorithm>

namespace judge {

void Field::set_symbols(Words all) {
  symbols = std::move(all);
  range = {{0}, {static_cast<Value>(symbols.size()) - 1}};
}

std::pair<std::size_t, std::size_t> Shape::blocks_of(std::size_t section) const {
  if (section > 0) return {first_of_test, blocks.size()};
  return {0, tests ? first_of_test : blocks.size()};
}

bool Shape::is_count(FieldId field) const {
  const auto counts = [&](const std::optional<AmountRange>& size) {
    return size && size->uses(field);
  };
  return (tests && tests->uses(field)) || std::ranges::any_of(blocks, counts, &Block::rows) ||
         std::ranges::any_of(fields, counts, &Field::length);
}

bool Shape::is_size(FieldId field) const {
  for (FieldId other = field + 1; other < fields.size(); ++other) {
    const bool are_many = fields[other].length || block_of(other).rows;
    if (are_many && fields[other].range.high.uses(field) && !block_of(field).rows) return true;
  }
  return is_count(field);
}

const Block& Shape::block_of(FieldId field) const {
  // Fields are numbered in the order of the input.
  return *std::ranges::find_if(
      blocks, [&](const Block& block) { return block.kinds.back().back() >= field; });
}

Value Shape::greatest(const Amount& amount) const {
  Scope scope{Values(fields.size()), most_values_in_input};
  for (FieldId id = 0; id < fields.size(); ++id) {
    const Field& field = fields[id];
    const std::optional<AmountRange>& rows = block_of(id).rows;
    scope.item = rows ? scope(rows->high) : 1;
    scope.values[id] = scope(field.length ? field.length->high : field.range.high);
  }
  scope.item = 1;
  return scope(amount);
}

Value Scope::operator()(const Amount& amount) const {
  if (!amount.of) return amount.add;
  const auto value_of = [&](FieldId field) { return field == item_number ? item : values[field]; };
  const Value first = amount.is_power ? Value{1} << std::clamp<Value>(value_of(*amount.of), 0, 61)
                                      : value_of(*amount.of);
  Value product = 0;
  if (__builtin_mul_overflow(first, amount.times, &product) ||
      (amount.by && __builtin_mul_overflow(product, value_of(*amount.by), &product))) {
    return largest_value;
  }
  return std::clamp(std::clamp(product, -largest_value, largest_value) / amount.over + amount.add,
                    -largest_value, largest_value);
}

}  // namespace judge
