#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <vector>

namespace judge {

using Value = std::int64_t;
using Values = std::vector<Value>;
using FieldId = std::size_t;

// It is small enough that the sum or difference of any two values fits a Value.
constexpr Value largest_value = 4'000'000'000'000'000'000;

// The field that stands for i: the position in a list, or else the number of the line, from 1.
constexpr FieldId item_number = std::numeric_limits<FieldId>::max();

// Both ends belong to it. It starts empty.
struct Interval {
  Value low = largest_value;
  Value high = -largest_value;

  bool is_empty() const { return low > high; }
  bool holds(Value value) const { return low <= value && value <= high; }
  void add(Value value) { *this = {std::min(low, value), std::max(high, value)}; }
};

enum class Operator { plus, minus, times, over, power, min, max };

// Division rounds toward zero, and a negative exponent counts as 0. A result that is too large, or
// comes of dividing by zero, stops one past ±largest_value. The operands must not go further.
Value calculate(Operator sign, Value left, Value right);

// A formula over earlier fields, in which a list or a text stands for its length. It is held as a
// term plus a number, so that the usual ones, such as 7 and n-1, need no tree and are quick.
struct Expression {
  struct Operation;
  // What is taken of the field: what its name stands for, a[i], or sum(a).
  enum class Part { measure, item, sum };

  Value addend = 0;
  std::optional<FieldId> field{};  // The term, or else the first field in it. None in a number.
  std::shared_ptr<const Operation> operation{};  // The term, if that is more than one field.
  Part part = Part::measure;

  static Expression of(Operator sign, Expression left, Expression right);
  static Expression linear(Value factor, FieldId field, Value addend = 0);

  // The k of an expression k*field + addend, if k is positive. It is 0 for any other.
  Value factor() const;
  bool uses(FieldId id) const;
  bool uses(FieldId id, Part taken) const;
  // Whether it has i or a[i] in it.
  bool varies_by_item() const;
  bool operator==(const Expression& other) const;
};

struct Expression::Operation {
  Operator sign;
  Expression left;
  Expression right;

  bool operator==(const Operation&) const = default;
};

inline bool Expression::uses(FieldId id) const {
  return field == id || (operation && (operation->left.uses(id) || operation->right.uses(id)));
}

// The operands of nested calls of min or of max, or else the expression itself.
std::vector<Expression> operands_of(const Expression& expression, Operator call);

// Who vouches for a bound: the user, the problem's statement, or only the learner.
enum class Source { written, stated, guessed };

struct Bound {
  Expression value;
  Source source = Source::guessed;

  bool operator==(const Bound&) const = default;
};

struct Range {
  Bound low;
  Bound high;

  Range() = default;
  Range(Expression least, Expression most) : low{std::move(least)}, high{std::move(most)} {}
  bool is_exact() const { return low.value == high.value; }
  bool uses(FieldId id) const { return low.value.uses(id) || high.value.uses(id); }
  bool operator==(const Range&) const = default;
};

// Evaluates expressions, given the values of the fields that have been read.
struct Scope {
  struct Run {
    Values items;
    Value sum = 0;
  };

  Values values;
  Value item = 1;
  std::map<FieldId, Run> runs{};  // Only of the fields whose items or sum some expression takes.

  Value operator()(const Expression& expression) const {
    if (!expression.field) return expression.addend;
    const auto& [addend, field, operation, part] = expression;
    const Value term = operation                           ? result_of(*operation)
                       : field == item_number              ? item
                       : part == Expression::Part::measure ? values[*expression.field]
                                                           : part_of(*expression.field, part);
    return std::clamp(term + addend, -largest_value, largest_value);
  }
  Value operator()(const Bound& bound) const { return (*this)(bound.value); }
  Interval operator()(const Range& range) const {
    return {(*this)(range.low), (*this)(range.high)};
  }
  Value result_of(const Expression::Operation& operation) const;
  // An item past the end of its list counts as 0.
  Value part_of(FieldId field, Expression::Part part) const;
};

// The same when each field is only known to lie in an interval. The result holds every value that
// the expression can take, and may hold more if a field occurs twice in it.
struct IntervalScope {
  std::vector<std::array<Interval, 3>> values{};  // By field, and by Expression::Part.
  Interval item{1, 1};

  Interval operator()(const Expression& expression) const;
  Interval operator()(const Range& range) const {
    return {(*this)(range.low.value).low, (*this)(range.high.value).high};
  }
};

}  // namespace judge
