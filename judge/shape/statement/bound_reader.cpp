#include "shape/statement/bound_reader.hpp"

namespace judge {

bool BoundReader::read_relation(const Relation& relation, std::vector<FieldId> fields) {
  bool is_about_index = false;
  bool has_items = false;
  const std::vector<Symbol> symbols = symbols_in(relation.left + ' ' + relation.right);
  for (const Symbol& symbol : symbols) {
    std::vector<FieldId> named = draft_.fields_named(symbol.summed().value_or(symbol), sentence_);
    is_about_index = is_about_index || (named.empty() && is_index_name(symbol.key()));
    has_items = has_items || (symbol.is_indexed() && !symbol.summed());
    // The letters of nm may be two factors.
    for (const char letter : named.empty() && symbol.subscripts.empty() ? symbol.base : "") {
      append(named, draft_.fields_named({{letter}}, sentence_));
    }
    append(fields, named);
  }
  if (symbols.empty() ||
      (is_about_index && !has_items && std::ranges::none_of(fields, [&](FieldId id) {
         return shape_.block_of(id).rows.has_value();
       }))) {
    return true;
  }
  // The digits of a text are its alphabet, which has a mark of its own.
  if (has_items && !symbols[0].has_bars && sentence().has("letters") && !fields.empty() &&
      draft_.is_text(fields[0])) {
    return true;
  }
  // The kinds of a line say all that its first word can be.
  if (fields.size() > 1 && std::ranges::all_of(fields, [&](FieldId id) {
        return shape_.fields[id].symbols.size() == 1;
      })) {
    return true;
  }
  std::set<bool> outcomes;
  for (const FieldId id : fields) {
    if (const std::optional<bool> outcome = read_at(id, relation)) outcomes.insert(*outcome);
  }
  return outcomes == std::set{true};
}

std::optional<bool> BoundReader::read_at(FieldId id, const Relation& relation) {
  const auto& [left, sign, right] = relation;
  // Bars around a number mean its absolute value, and around a text its length.
  const auto is_absolute = [&](const std::string& side) {
    return Symbol::of(side).has_bars && draft_.is_number(id);
  };
  const auto inside = [](const std::string& side) { return side.substr(1, side.size() - 2); };
  if (is_absolute(left) && sign[0] == '<' && !contains(inside(left), "|")) {
    const std::optional<bool> above = read_at(id, {"-(" + right + ')', sign, inside(left)});
    return above.value_or(false) ? read_at(id, {inside(left), sign, right}) : above;
  }
  if (is_absolute(right) && is_one_of(left + sign, {"1<=", "0<"})) {
    return read_at(id, {inside(right), "!=", "0"});
  }
  const std::optional<Expression> low = side_at(id, left);
  const std::optional<Expression> high = side_at(id, right);
  if (!low || !high || low->uses(id) == high->uses(id)) return std::nullopt;
  const bool is_sum = (*low + *high).uses(id, Expression::Part::sum);
  if (sign == "!=" && !is_sum) {
    return read_difference(id, low->uses(id) ? *high : *low, low->uses(id) ? *low : *high);
  }
  Ends ends;
  return is_one_of(sign, {"<", "<=", "="}) &&
         solve_for(id, *low, sign == "<" ? 1 : 0, *high, ends) &&
         (sign != "=" || solve_for(id, *high, 0, *low, ends)) &&
         (is_sum ? adopt_sum(id, ends) : adopt_ends(id, ends));
}

std::optional<Expression> BoundReader::side_at(FieldId id, const std::string& formula) const {
  const int decimals = shape_.fields[id].decimals;
  if (decimals > 0 && is_one_of(Symbol::of(formula).key(), {"@", draft_.declared[id].key})) {
    return Expression{0, id};
  }
  return draft_.expression(formula, id, decimals);
}

bool BoundReader::adopt_ends(FieldId id, const Ends& ends) {
  const auto holds = [&](const Expression& value, Bound Range::*end) {
    Shape bounded = shape_;
    Field& field = bounded.fields[id];
    ((draft_.is_text(id) ? *field.length : field.range).*end).value = value;
    return all_have(samples_, bounded);
  };
  if (shape_.fields[id].type == Field::Type::word ||
      !std::ranges::all_of(ends.lows,
                           [&](const Expression& low) { return holds(low, &Range::low); }) ||
      !std::ranges::all_of(ends.highs,
                           [&](const Expression& high) { return holds(high, &Range::high); })) {
    return false;
  }
  // Of the bounds of subtasks, the widest is that of the whole problem.
  const auto add = [&](std::vector<Expression>& known, const std::vector<Expression>& added,
                       Value outward) {
    for (const Expression& each : added) {
      const auto rival =
          std::ranges::find_if(known, [](const Expression& end) { return !end.field; });
      if (!is_past_subtask_ || each.field || rival == known.end()) {
        known.push_back(each);
      } else if (outward * each.addend > outward * rival->addend) {
        *rival = each;
      }
    }
  };
  add(ends_[id].lows, ends.lows, -1);
  add(ends_[id].highs, ends.highs, 1);
  return true;
}

bool BoundReader::read_difference(FieldId id, const Expression& other, const Expression& own) {
  if (!draft_.is_number(id)) return false;
  // As in n+m != 0, of numbers that are never negative.
  if (own != Expression{0, id}) {
    Ends ends;
    return other == Expression{0} && own.operation && own.operation->sign == Operator::plus &&
           contains(ends_[id].lows, other) && solve_for(id, {0}, 1, own, ends) &&
           adopt_ends(id, ends);
  }
  if (contains(ends_[id].lows, other)) return adopt_ends(id, {{other + Expression{1}}, {}});
  return adopt([&](Shape& shape) { shape.fields[id].must_differ_from(other); });
}

bool BoundReader::adopt_sum(FieldId id, const Ends& ends) {
  const Range any = stated_range({-largest_value}, {largest_value});
  Ends all = ends;
  if (const std::optional<Range>& known = shape_.fields[id].sum) {
    all.lows.push_back(known->low.value);
    all.highs.push_back(known->high.value);
  }
  const Range sum = tightest(shape_, all, any);
  const auto is_seen_by_all_lines = [&](const Expression& end) {
    const Block& block = shape_.block_of(id);
    return !end.varies_by_item() &&
           !(block.rows &&
             std::ranges::any_of(block.kinds[0], [&](FieldId other) { return end.uses(other); }));
  };
  return is_seen_by_all_lines(sum.low.value) && is_seen_by_all_lines(sum.high.value) &&
         adopt([&](Shape& shape) { shape.fields[id].sum = sum; });
}

}  // namespace judge
