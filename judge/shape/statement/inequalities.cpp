#include "shape/statement/inequalities.hpp"

#include <span>

namespace judge {
namespace {

// Solves `side <= other` for the field, or `side >= other` if not `is_below`.
bool solve(const Expression& side, bool is_below, const Expression& whole_other, FieldId id,
           Ends& ends) {
  const Expression other = whole_other - Expression{side.addend};
  if (std::abs(other.addend) > largest_value) return false;
  if (!side.operation) {
    (is_below ? ends.highs : ends.lows).push_back(other);
    return true;
  }
  const auto& [sign, left, right] = *side.operation;
  const bool is_left = left.uses(id);
  if (is_left && right.uses(id)) return false;
  const Expression& inner = is_left ? left : right;
  const Expression& rest = is_left ? right : left;
  if (sign == Operator::times && !rest.field && rest.addend <= 0) return false;
  switch (sign) {
    case Operator::plus:
      return solve(inner, is_below, other - rest, id, ends);
    case Operator::minus:
      return is_left ? solve(inner, is_below, other + rest, id, ends)
                     : solve(inner, !is_below, rest - other, id, ends);
    case Operator::times:
      if (!is_below && (other == Expression{0} || other == Expression{1})) {
        return solve(inner, false, other, id, ends);
      }
      return solve(
          inner, is_below,
          Expression::of(Operator::over, is_below ? other : other + rest - Expression{1}, rest), id,
          ends);
    case Operator::over:
      if (is_below && is_left) {
        const Expression next = Expression::of(Operator::times, other + Expression{1}, rest);
        return solve(inner, true, next - Expression{1}, id, ends);
      }
      return !is_below && other != Expression{0} &&
             solve(inner, !is_left,
                   is_left ? Expression::of(Operator::times, other, rest)
                           : Expression::of(Operator::over, rest, other),
                   id, ends);
    default:
      return false;
  }
}

Bound tightest_end(const Shape& shape, Expressions all, Operator call, const Bound& otherwise) {
  const auto makes_idle = [&](const Expression& kept, const Expression& other) {
    const auto& [less, more] =
        call == Operator::min ? std::tie(kept, other) : std::tie(other, kept);
    const bool is_same_term = less - Expression{less.addend} == more - Expression{more.addend};
    return is_same_term ? less.addend <= more.addend : shape.greatest(less - more) <= 0;
  };
  for (std::size_t place = all.size(); place-- > 0;) {
    const auto is_tighter = [&](const Expression& other) {
      return &other != &all[place] && makes_idle(other, all[place]);
    };
    if (std::ranges::any_of(all, is_tighter)) {
      all.erase(all.begin() + static_cast<std::ptrdiff_t>(place));
    }
  }
  if (all.empty()) return otherwise;
  Bound bound{all[0], Source::stated};
  for (const Expression& next : std::span(all).subspan(1)) {
    bound.value = Expression::of(call, bound.value, next);
  }
  return bound;
}

}  // namespace

bool solve_for(FieldId id, const Expression& low, Value gap, const Expression& high, Ends& ends) {
  const Expression margin{gap};
  for (const Expression& less : operands_of(low, Operator::max)) {
    for (const Expression& more : operands_of(high, Operator::min)) {
      if (less.uses(id) == more.uses(id)) return false;
      if (!(less.uses(id) ? solve(less, true, more - margin, id, ends)
                          : solve(more, false, less + margin, id, ends))) {
        return false;
      }
    }
  }
  return true;
}

Range tightest(const Shape& shape, const Ends& ends, const Range& otherwise) {
  Range range;
  range.low = tightest_end(shape, ends.lows, Operator::max, otherwise.low);
  range.high = tightest_end(shape, ends.highs, Operator::min, otherwise.high);
  return range;
}

}  // namespace judge
