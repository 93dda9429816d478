#include "shape/shape.hpp"

#include <cassert>

namespace judge {
namespace {

void for_each_bound(auto& shape, const auto& visit) {
  const auto visit_ends = [&](auto& range) { visit(range.low), visit(range.high); };
  for (auto& field : shape.fields) {
    visit_ends(field.range);
    if (field.length) visit_ends(*field.length);
  }
  for (auto& block : shape.blocks) {
    if (block.rows) visit_ends(*block.rows);
  }
  for (auto& sum : shape.sums) visit(sum.most);
}

}  // namespace

void Field::set_symbols(Words all) {
  symbols = std::move(all);
  range = {{0}, {static_cast<Value>(symbols.size()) - 1}};
}

void Field::keep_first(const Expression& count) {
  const Value all = std::ssize(symbols);
  if (!count.field) symbols.resize(std::clamp<Value>(count.addend, 1, all));
  range.high.value =
      count.field ? Expression::of(Operator::min, count, {all}) : Expression{std::ssize(symbols)};
  --range.high.value.addend;
}

Field Field::any_text(const Range& length, bool has_blanks) {
  Field field{.type = Type::text, .length = length};
  Words bytes;
  for (int c = 0; c < 256; ++c) {
    if (has_blanks || !is_blank(c)) bytes.emplace_back(1, static_cast<char>(c));
  }
  field.set_symbols(bytes);
  return field;
}

bool Shape::is_guess() const {
  bool has_guess = !unread.empty();
  for_each_bound(*this, [&](const Bound& bound) { has_guess |= bound.source == Source::guessed; });
  return has_guess;
}

Words Shape::guessed_names() const {
  const auto is_guessed = [](const std::optional<Range>& range) {
    return range && (range->low.source == Source::guessed || range->high.source == Source::guessed);
  };
  Words names;
  for (FieldId id = 0; id < fields.size(); ++id) {
    const Field& field = fields[id];
    if (is_guessed(field.range)) names.push_back(field.name);
    if (is_guessed(field.length)) names.push_back("len(" + field.name + ')');
    if (block_of(id).first_field() == id && is_guessed(block_of(id).rows)) {
      names.push_back("the number of lines with " + field.name);
    }
  }
  return names;
}

void Shape::set_source(Source source) {
  for_each_bound(*this, [&](Bound& bound) { bound.source = source; });
}

std::pair<std::size_t, std::size_t> Shape::blocks_of(std::size_t section) const {
  if (section > 0) return {first_of_test, blocks.size()};
  return {0, tests ? first_of_test : blocks.size()};
}

const Block& Shape::block_of(FieldId field) const {
  const auto found =
      std::ranges::find_if(blocks, [&](const Block& block) { return block.last_field() >= field; });
  assert(found != blocks.end());
  return *found;
}

bool Shape::is_in_test(FieldId field) const {
  return tests && first_of_test < blocks.size() && field >= blocks[first_of_test].first_field();
}

bool Shape::is_count(FieldId field) const {
  const auto counts = [&](const std::optional<Range>& size) { return size && size->uses(field); };
  return (tests && tests->uses(field)) || std::ranges::any_of(blocks, counts, &Block::rows) ||
         std::ranges::any_of(fields, counts, &Field::length);
}

bool Shape::is_size(FieldId field) const {
  for (FieldId other = field + 1; other < fields.size(); ++other) {
    if (fields[other].range.high.value.uses(field) && !block_of(field).rows &&
        (fields[other].length || block_of(other).rows)) {
      return true;
    }
  }
  return is_count(field);
}

bool Shape::has_pairs(const Block& block) const {
  const auto is_number = [&](FieldId id) {
    return fields[id].is_scalar() && fields[id].type == Field::Type::number;
  };
  return block.rows && block.kinds.size() == 1 && block.kinds[0].size() >= 2 &&
         is_number(block.kinds[0][0]) && is_number(block.kinds[0][1]);
}

Value Shape::greatest(const Expression& expression) const {
  IntervalScope scope{std::vector<Interval>(fields.size(), {0, 0})};
  for (FieldId id = 0; id < fields.size(); ++id) {
    const std::optional<Range>& rows = block_of(id).rows;
    scope.item.high = rows ? scope(*rows).high : 1;
    scope.values[id] = scope(fields[id].measure());
  }
  scope.item.high = most_values_in_input;
  return scope(expression).high;
}

double Shape::greatest_count(FieldId field) const {
  const auto most = [&](const Expression& size) {
    return std::max(1.0, static_cast<double>(greatest(size)));
  };
  const Range one{{1}, {1}};
  const Expression rows = block_of(field).rows.value_or(one).high.value;
  const Expression length = fields[field].length.value_or(one).high.value;
  double count = most(rows) * most(length.uses(item_number) ? rows : length);
  // A grid's width may be at most some number over its height.
  const Expression& widest = length.field && length.field != item_number
                                 ? fields[*length.field].measure().high.value
                                 : length;
  for (const Expression& part : operands_of(widest, Operator::min)) {
    if (part.operation && part.operation->sign == Operator::over && part.operation->right == rows &&
        length == Expression{0, length.field}) {
      count = std::min(count, most(part.operation->left));
    }
  }
  if (!is_in_test(field)) return count;
  count *= most(tests.value());
  for (const auto& [term, bound] : sums) {
    const bool has_rows = rows.field && term.uses(*rows.field);
    const bool has_length = term.uses(length.field.value_or(field)) &&
                            (length.field != rows.field || !rows.field || term.operation);
    if (!has_rows && !has_length) continue;
    count = std::min(
        count, most(bound.value) * (has_rows ? 1 : most(rows)) * (has_length ? 1 : most(length)));
  }
  return count;
}

Interval Shape::reach(FieldId field, const Scope& scope, std::size_t items) const {
  const Block& block = block_of(field);
  IntervalScope known{std::vector<Interval>(field), {1, std::max<Value>(1, items)}};
  for (FieldId id = 0; id < field; ++id) {
    const bool varies = block.rows && id >= block.first_field();
    known.values[id] =
        varies ? known(fields[id].measure()) : Interval{scope.values[id], scope.values[id]};
  }
  return known(fields[field].range);
}

}  // namespace judge
