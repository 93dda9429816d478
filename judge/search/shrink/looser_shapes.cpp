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

std::optional<Shape> with_more_places(Shape shape) {
  bool has_any = false;
  for (FieldId id = 1; id < shape.fields.size(); ++id) {
    AmountRange& range = shape.fields[id].range;
    const AmountRange& before = shape.fields[id - 1].range;
    if (shape.fields[id].type == Field::Type::number &&
        &shape.block_of(id) == &shape.block_of(id - 1) && before.high.of && !before.low.of &&
        !range.high.of && range.high.add <= shape.greatest(before.high) && !shape.is_size(id)) {
      range = before;
      has_any = true;
    }
  }
  return has_any ? std::optional(shape) : std::nullopt;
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
