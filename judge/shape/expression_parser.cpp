#include "shape/shape_tokens.hpp"

namespace judge {
namespace {

// Such as n, len(s), a[i] or sum(a).
Expression take_reference(ShapeTokens& line, const FieldNames& names) {
  const bool is_sum = line.take_if("sum (");
  const bool is_length = line.take_if("len (");
  const auto& known = is_sum ? names.runs : names.ids;
  const auto found = known.find(line.peek());
  if (found == known.end() || line.at_end()) {
    line.reject_next(is_sum ? "the name of an earlier list, or of a field of earlier repeated lines"
                            : "the name of an earlier field");
  }
  const FieldId id = found->second;
  const Field& field = names.fields[id];
  const bool is_item = !is_sum && !is_length && names.has_item && line.peek(1) == "[";
  const bool takes_items = (is_sum || is_item) && !names.repeated.contains(id);
  const bool suits = takes_items ? field.length && field.type == Field::Type::number && !is_length
                                 : field.is_scalar() != is_length && !is_item;
  if (!suits || field.decimals > 0 || field.type == Field::Type::word) {
    line.reject(
        "expected a whole number's name, len(NAME) of a list or a text, or NAME[i] of a list on "
        "one line");
  }
  line.take();
  if (is_item) line.expect("[ i ]");
  if (is_length) line.expect(")");
  if (is_sum) line.expect(")");
  using enum Expression::Part;
  return {0, id, {}, is_sum ? sum : (is_item ? item : measure)};
}

// Each function reads one level of precedence, from the loosest to the tightest.
class ExpressionParser {
 public:
  ExpressionParser(ShapeTokens& line, const FieldNames& names) : line_(line), names_(names) {}

  Expression sum(int decimals = 0) {
    Expression result = scaled(decimals, is_digit_next());
    while (is_one_of(line_.peek(), {"+", "-"})) {
      const Operator sign = line_.take() == "+" ? Operator::plus : Operator::minus;
      result = combined(sign, result, scaled(decimals, false));
    }
    return result;
  }

 private:
  bool is_digit_next() const { return !line_.at_end() && is_digit(line_.peek()[0]); }

  // A field with decimals is held without its point, and so are its bounds.
  Expression scaled(int decimals, bool is_first) {
    if (decimals == 0) return product(is_first);
    const Value sign = line_.take_if("-") ? -1 : 1;
    if (contains(line_.peek(), ".")) return {sign * line_.take_number(decimals)};
    if (!is_digit_next()) line_.reject_next("a number, since this field has decimals");
    return combined(Operator::times, power(), {sign * calculate(Operator::power, 10, decimals)});
  }

  // 2n is a product. With a blank between, it is one only at the start, because the word in
  // `n+1 sorted` may be a field's name too.
  Expression product(bool is_first) {
    Expression result = power();
    const bool is_name_next = is_one_of(line_.peek(), {"i", "len"}) ||
                              (!line_.at_end() && names_.ids.contains(line_.peek()));
    if (!result.field && (is_first || line_.touches_taken()) && is_name_next) {
      result = combined(Operator::times, result, power());
    }
    while (is_one_of(line_.peek(), {"*", "/"})) {
      const Operator sign = line_.take() == "*" ? Operator::times : Operator::over;
      result = combined(sign, result, power());
    }
    return result;
  }

  Expression power(bool is_exponent = false) {
    // This also bounds the depth of every recursion over an expression.
    if (++parts_ > 100) line_.reject("an expression can have at most 100 parts");
    if (line_.take_if("-")) return combined(Operator::minus, {0}, power(is_exponent));
    const Expression base =
        is_digit_next() ? Expression{line_.take_number(0, is_exponent)} : operand();
    return line_.take_if("^") ? combined(Operator::power, base, power(true)) : base;
  }

  // Without a parenthesis after them, min and max are names like any other.
  Expression operand() {
    const bool is_min = line_.take_if("min (");
    const bool is_call = is_min || line_.take_if("max (");
    if (!is_call && !line_.take_if("(")) {
      if (line_.at_end() || !is_letter(line_.peek()[0])) line_.reject_next("a number or a name");
      return names_.has_item && line_.take_if("i") ? Expression{0, item_number}
                                                   : take_reference(line_, names_);
    }
    Expression result = sum();
    if (is_call) {
      line_.expect(",");
      result = combined(is_min ? Operator::min : Operator::max, result, sum());
    }
    line_.expect(")");
    return result;
  }

  Expression combined(Operator sign, const Expression& left, const Expression& right) const {
    if (sign == Operator::over && right == Expression{0}) line_.reject_taken("cannot divide by 0");
    Expression result = Expression::of(sign, left, right);
    if (std::abs(result.addend) > largest_value) line_.reject_taken("a number can be at most 4e18");
    return result;
  }

  ShapeTokens& line_;
  const FieldNames& names_;
  int parts_ = 0;
};

}  // namespace

Expression take_expression(ShapeTokens& line, const FieldNames& names, int decimals) {
  Expression result = ExpressionParser(line, names).sum(decimals);
  if (decimals > 0 && result.field) {
    line.reject_taken("a field with decimals needs numbers for bounds");
  }
  return result;
}

}  // namespace judge
