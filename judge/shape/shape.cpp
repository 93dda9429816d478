#include "shape/shape.hpp"

#include <cassert>
#include <functional>

namespace judge {
namespace {

void for_each_bound(auto& shape, const auto& visit) {
  const auto visit_ends = [&](auto& range) { visit(range.low), visit(range.high); };
  for (auto& field : shape.fields) {
    visit_ends(field.range);
    for (auto* range : {&field.length, &field.start, &field.end, &field.diagonal, &field.sum}) {
      if (*range) visit_ends(**range);
    }
  }
  for (auto& block : shape.blocks) {
    if (block.rows) visit_ends(*block.rows);
  }
  for (auto& sum : shape.sums) visit(sum.most);
}

// Puts into the scope all that the field can be, given the earlier ones.
void enter_intervals(const Shape& shape, FieldId id, IntervalScope& scope) {
  const Field& field = shape.fields[id];
  const std::optional<Range>& rows = shape.block_of(id).rows;
  const Interval count = scope(rows.value_or(field.length.value_or(Range())));
  scope.item.high = std::max<Value>(1, count.high);
  auto& [measure, item, sum] = scope.values[id];
  item = scope(field.range);
  for (const auto& [name, own] : ranges_of_items) {
    if (!(field.*own)) continue;
    item.add(scope(*(field.*own)).low);
    item.add(scope(*(field.*own)).high);
  }
  measure = field.length ? scope(*field.length) : item;
  const Interval each = rows ? measure : item;
  sum = {};
  for (const Value value : {each.low, each.high}) {
    for (const Value times : {count.low, count.high}) {
      sum.add(calculate(Operator::times, value, times));
    }
  }
}

// A grid's width may be at most some number over its height.
std::optional<Expression> most_cells(const Shape& shape, const Expression& height,
                                     const Expression& width) {
  if (!width.field || width.field == item_number || width != Expression{0, width.field}) {
    return std::nullopt;
  }
  for (const Expression& part :
       operands_of(shape.fields[*width.field].measure().high.value, Operator::min)) {
    if (part.operation && part.operation->sign == Operator::over &&
        part.operation->right == height) {
      return part.operation->left;
    }
  }
  return std::nullopt;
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
  if (!fields[field].is_scalar()) return false;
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

bool Shape::has_sum(FieldId field) const {
  const auto& own = fields[field];
  return block_of(field).rows ? own.length || own.type == Field::Type::number
                              : own.length && own.type == Field::Type::number;
}

Scope Shape::empty_scope() const {
  Scope scope{Values(fields.size())};
  const std::function<void(const Expression&)> note = [&](const Expression& expression) {
    if (expression.operation) note(expression.operation->left), note(expression.operation->right);
    if (expression.part != Expression::Part::measure) scope.runs[expression.field.value()];
  };
  for_each_bound(*this, [&](const Bound& bound) { note(bound.value); });
  note(tests.value_or(Expression()));
  for (const Sum& sum : sums) note(sum.term);
  for (const Field& field : fields) {
    std::ranges::for_each(field.differs_from, note);
    note(field.divisor.value_or(Expression()));
  }
  return scope;
}

Value Shape::greatest(const Expression& expression) const {
  IntervalScope scope;
  scope.values.resize(fields.size(), {{{0, 0}, {0, 0}, {0, 0}}});
  for (FieldId id = 0; id < fields.size(); ++id) enter_intervals(*this, id, scope);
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
  if (const std::optional<Expression> cells = most_cells(*this, rows, length)) {
    count = std::min(count, most(*cells));
  }
  // The lengths on repeated lines may have a sum.
  const FieldId sized = length.factor() == 1 && length.field != item_number ? *length.field : field;
  const bool has_lengths = fields[field].length && block_of(sized).rows;
  if (has_lengths && fields[sized].sum) {
    count = std::min(count, most(fields[sized].sum->high.value));
  }
  if (!is_in_test(field)) return count;
  count *= most(tests.value());
  for (const auto& [term, bound] : sums) {
    if (has_lengths && term.uses(sized, Expression::Part::sum)) {
      count = std::min(count, most(bound.value));
    }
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
  IntervalScope known{.item = {1, std::max<Value>(1, items)}};
  for (FieldId id = 0; id < field; ++id) {
    const bool varies = block.rows && id >= block.first_field();
    known.values.push_back(
        {varies ? known(fields[id].measure()) : Interval{scope.values[id], scope.values[id]}});
  }
  for (const auto& [id, run] : scope.runs) {
    if (id >= field) break;
    auto& [measure, item, sum] = known.values[id];
    for (const Value value : run.items) item.add(value);
    sum.add(run.sum);
  }
  return known(fields[field].range);
}

}  // namespace judge
