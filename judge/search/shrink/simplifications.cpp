#include "search/shrink/edits.hpp"

namespace judge {
namespace {

// The plainest value is a grid's empty cell, or else the first symbol, or else 0.
Value plainest(const Field& field) {
  const auto dot = std::ranges::find(field.symbols, ".");
  return dot == field.symbols.end() ? 0 : dot - field.symbols.begin();
}

Value a_little_smaller(Value value) {
  return value - (std::abs(value) < 16 ? std::clamp<Value>(value, -1, 1) : value / 16);
}

// The part's positions count through all the column's runs, one after another.
void change_part(Column& column, Part part, const std::function<Value(Value)>& change) {
  std::size_t start = 0;
  for (Values& run : column) {
    for (std::size_t at = std::max(part.first, start); at < std::min(part.last, start + run.size());
         ++at) {
      run[at - start] = change(run[at - start]);
    }
    start += run.size();
  }
}

void add_simplifications(const Field& field, const Instance& instance, std::size_t index,
                         FieldId id, int level, std::vector<Edit>& edits) {
  for (const Part part : parts_of(count_values(instance[index].columns[id]), level)) {
    const auto add = [&](auto change) {
      edits.emplace_back(
          [=](Instance& edited) { change_part(edited[index].columns[id], part, change); });
    };
    add([plain = plainest(field)](Value) { return plain; });
    if (field.type != Field::Type::number) continue;
    add([](Value value) { return value / 2; });
    if (part.size() == 1) add(a_little_smaller);
  }
}

}  // namespace

std::vector<Edit> simplifications(const Shape& shape, const Instance& instance, int level) {
  std::vector<Edit> edits;
  for (std::size_t index = 0; index < std::min(instance.size(), most_edited_sections); ++index) {
    for (FieldId id = 0; id < shape.fields.size(); ++id) {
      const Field& field = shape.fields[id];
      if (field.range.is_exact() || shape.is_size(id)) continue;
      add_simplifications(field, instance, index, id, level, edits);
    }
  }
  return edits;
}

Shape loosened(Shape shape) {
  for (Field& field : shape.fields) {
    field.order = Field::Order::any;
    field.is_distinct = false;
    field.differs_from.clear();
    field.once.clear();
    if (field.length && !field.length->is_exact()) field.length->low.value = {1};
    if (field.type != Field::Type::number || field.is_permutation) continue;
    Expression& low = field.range.low.value;
    Expression& high = field.range.high.value;
    if (low == high && high.field) high = {largest_value};
    // An index keeps its lower bound, since removals need to know whether it counts from 0 or 1.
    if (!high.field) {
      low = {low.field ? -largest_value : std::min<Value>(low.addend, 0)};
      high = {std::max<Value>(high.addend, 0)};
    } else if (low.factor() == 1 && low.field != item_number) {
      low = shape.fields[low.field.value()].range.low.value;
    }
  }
  for (Block& block : shape.blocks) block.is_connected = false;
  return shape;
}

Shape shape_of_any_text() {
  const Range any{{1}, {most_values_in_input}};
  return {{Field::any_text(any, true)}, {{any, {{0}}}}};
}

}  // namespace judge
