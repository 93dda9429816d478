#pragma once

#include "shape/shape.hpp"

namespace judge {

using Expressions = std::vector<Expression>;

inline Expression operator+(const Expression& left, const Expression& right) {
  return Expression::of(Operator::plus, left, right);
}
inline Expression operator-(const Expression& left, const Expression& right) {
  return Expression::of(Operator::minus, left, right);
}

// All the bounds that a statement gives one value.
struct Ends {
  Expressions lows;
  Expressions highs;
};

// Solves `low + gap <= high` for the field, and adds the result to `ends`. A factor or a divisor is
// taken to be positive, as sizes are. It is false unless the field occurs just once.
bool solve_for(FieldId id, const Expression& low, Value gap, const Expression& high, Ends& ends);

// From the greatest of the lows to the least of the highs, without those that never decide. An end
// that has none is that of `otherwise`.
Range tightest(const Shape& shape, const Ends& ends, const Range& otherwise);

}  // namespace judge
