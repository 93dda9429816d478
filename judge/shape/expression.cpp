#include "shape/expression.hpp"

#include "base/lists.hpp"

namespace judge {

Value calculate(Operator sign, Value left, Value right) {
  constexpr Value beyond = largest_value + 1;
  Value result = 1;
  switch (sign) {
    case Operator::plus:
    case Operator::minus:
      return std::clamp(sign == Operator::plus ? left + right : left - right, -beyond, beyond);
    case Operator::times:
      if (__builtin_mul_overflow(left, right, &result)) {
        return (left < 0) == (right < 0) ? beyond : -beyond;
      }
      return std::clamp(result, -beyond, beyond);
    case Operator::over:
      return right == 0 ? calculate(Operator::times, left, beyond) : left / right;
    case Operator::power:
      // Past 64 factors, only the sign can still change.
      for (Value count = std::min(right, 64 + right % 2); count > 0; --count) {
        result = calculate(Operator::times, result, left);
      }
      return result;
    default:
      return sign == Operator::min ? std::min(left, right) : std::max(left, right);
  }
}

Expression Expression::of(Operator sign, Expression left, Expression right) {
  if (sign == Operator::plus && !left.field) std::swap(left, right);
  if (sign == Operator::times && left == Expression{1}) return right;
  if (sign == Operator::over && right == Expression{1}) return left;
  if (!right.field && (!left.field || sign == Operator::plus || sign == Operator::minus)) {
    left.addend = calculate(sign, left.addend, right.addend);
    return left;
  }
  const std::optional<FieldId> first = left.field ? left.field : right.field;
  return {0, first,
          std::make_shared<Operation>(Operation{sign, std::move(left), std::move(right)})};
}

Expression Expression::linear(Value factor, FieldId field, Value addend) {
  return of(Operator::plus, of(Operator::times, {factor}, {0, field}), {addend});
}

Value Expression::factor() const {
  if (!operation) return field && part == Part::measure ? 1 : 0;
  const auto& [sign, left, right] = *operation;
  const bool is_multiple = sign == Operator::times && !left.field && right == Expression{0, field};
  return is_multiple ? std::max<Value>(left.addend, 0) : 0;
}

bool Expression::uses(FieldId id, Part taken) const {
  return operation ? operation->left.uses(id, taken) || operation->right.uses(id, taken)
                   : field == id && part == taken;
}

bool Expression::varies_by_item() const {
  return operation ? operation->left.varies_by_item() || operation->right.varies_by_item()
                   : field == item_number || part == Part::item;
}

bool Expression::operator==(const Expression& other) const {
  return addend == other.addend && field == other.field && part == other.part &&
         (operation == other.operation ||
          (operation && other.operation && *operation == *other.operation));
}

std::vector<Expression> operands_of(const Expression& expression, Operator call) {
  if (!expression.operation || expression.operation->sign != call) return {expression};
  std::vector<Expression> all;
  for (const Expression* side : {&expression.operation->left, &expression.operation->right}) {
    append(all, operands_of(Expression::of(Operator::plus, *side, {expression.addend}), call));
  }
  return all;
}

Value Scope::result_of(const Expression::Operation& operation) const {
  return calculate(operation.sign, (*this)(operation.left), (*this)(operation.right));
}

Value Scope::part_of(FieldId field, Expression::Part part) const {
  const auto& [items, sum] = runs.at(field);
  if (part == Expression::Part::sum) return sum;
  return item <= std::ssize(items) ? items[item - 1] : 0;
}

Interval IntervalScope::operator()(const Expression& expression) const {
  Interval term{0, 0};
  if (expression.operation) {
    const Interval left = (*this)(expression.operation->left);
    const Interval right = (*this)(expression.operation->right);
    const auto nearest = [](Interval in, Value to) {
      return std::max(in.low, std::min(to, in.high));
    };
    term = {};
    // A result is extreme at the ends, at a divisor near 0, or at an exponent of the other parity.
    for (const Value first : {left.low, left.high, nearest(left, 0)}) {
      for (const Value second : {right.low, right.high, right.high - 1, Value{-1}, {}, Value{1}}) {
        term.add(calculate(expression.operation->sign, first, nearest(right, second)));
      }
    }
  } else if (expression.field) {
    term = expression.field == item_number
               ? item
               : values[*expression.field].at(static_cast<std::size_t>(expression.part));
  }
  return {std::clamp(term.low + expression.addend, -largest_value, largest_value),
          std::clamp(term.high + expression.addend, -largest_value, largest_value)};
}

}  // namespace judge
