#include "search/shrink/looser_shapes.hpp"

namespace judge {

Shape loosened(Shape shape) {
  for (Field& field : shape.fields) {
    field.order = Field::Order::any;
    field.is_distinct = false;
    field.differs_from.reset();
    field.once.clear();
    if (field.length && !field.length->is_exact()) field.length->low = {1};
    if (field.type != Field::Type::number || field.is_permutation) continue;
    if (field.range.is_exact() && field.range.high.of) field.range.high = {largest_value};
    // A place keeps its start, which says how to renumber it.
    if (!field.range.high.of) {
      field.range = {
          {field.range.low.of ? -largest_value : std::min<Value>(field.range.low.add, 0)},
          {std::max<Value>(field.range.high.add, 0)}};
    }
    if (field.range.high.of && field.range.low.of && field.range.low.of != item_number) {
      field.range.low = shape.fields[*field.range.low.of].range.low;
    }
  }
  for (Block& block : shape.blocks) block.is_connected = false;
  return shape;
}

Shape shape_of_any_text() {
  const AmountRange any{{1}, {most_values_in_input}};
  Field line{.type = Field::Type::text, .length = any};
  Words bytes;
  for (int c = 0; c < 256; ++c) bytes.emplace_back(1, static_cast<char>(c));
  line.set_symbols(bytes);
  return {{line}, {{any, {{0}}}}};
}

}  // namespace judge
