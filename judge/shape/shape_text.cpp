#include <fmt/format.h>
#include <array>

#include "shape/instance.hpp"

namespace judge {
namespace {

// An operand gets parentheses if it binds more loosely than its position needs.
enum class Binding { sum, product, negation, power, operand };

std::string operand_text(const Shape& shape, const Expression& expression, Binding needed);

std::pair<std::string, Binding> term_text(const Shape& shape, const Expression& expression) {
  using enum Binding;
  if (!expression.operation) {
    if (expression.field == item_number) return {"i", operand};
    const Field& field = shape.fields[expression.field.value()];
    if (expression.part == Expression::Part::item) return {field.name + "[i]", operand};
    const bool is_sum = expression.part == Expression::Part::sum;
    const bool is_length = field.length && (!is_sum || shape.block_of(*expression.field).rows);
    const std::string measure = is_length ? "len(" + field.name + ')' : field.name;
    return {is_sum ? "sum(" + measure + ')' : measure, operand};
  }
  const auto& [sign, left, right] = *expression.operation;
  if (sign == Operator::minus && left == Expression{0}) {
    return {'-' + operand_text(shape, right, negation), negation};
  }
  struct Form {
    const char* pattern;
    Binding own, left, right;
  };
  // In the order of Operator.
  constexpr std::array<Form, 7> forms{{{"{}+{}", sum, sum, product},
                                       {"{}-{}", sum, sum, product},
                                       {"{}*{}", product, product, power},
                                       {"{}/{}", product, product, power},
                                       {"{}^{}", power, operand, operand},
                                       {"min({}, {})", operand, sum, sum},
                                       {"max({}, {})", operand, sum, sum}}};
  const Form& form = forms.at(static_cast<std::size_t>(sign));
  return {fmt::format(fmt::runtime(form.pattern), operand_text(shape, left, form.left),
                      operand_text(shape, right, form.right)),
          form.own};
}

std::string operand_text(const Shape& shape, const Expression& expression, Binding needed) {
  std::pair own{std::to_string(expression.addend),
                expression.addend < 0 ? Binding::negation : Binding::operand};
  if (expression.field) own = term_text(shape, expression);
  if (expression.field && expression.addend != 0) {
    own = {fmt::format("{}{:+}", own.first, expression.addend), Binding::sum};
  }
  return own.second < needed ? '(' + own.first + ')' : own.first;
}

std::string size_text(const Shape& shape, const Range& size) {
  return expression_text(shape, size.low.value) +
         (size.is_exact() ? "" : ".." + expression_text(shape, size.high.value));
}

std::string quoted_symbols(std::string_view symbols) {
  std::string text;
  for (const char c : symbols) {
    const bool is_plain = c >= ' ' && c <= '~' && c != '"' && c != '\\';
    text += is_plain ? std::string(1, c) : fmt::format("\\x{:02X}", static_cast<unsigned char>(c));
  }
  return '"' + text + '"';
}

// Such as "#.A-Z". A dash that stands for itself comes first.
std::string alphabet_text(const Words& symbols) {
  std::string all = join(symbols, "");
  std::string text = std::erase(all, '-') > 0 ? "-" : "";
  for (std::size_t at = 0, end = 1; at < all.size(); at = end++) {
    while (end < all.size() && is_word_character(all[at]) && is_word_character(all[end]) &&
           all[end] == all[end - 1] + 1) {
      ++end;
    }
    text += end - at > 3 ? std::string{all[at], '-', all[end - 1]} : all.substr(at, end - at);
  }
  return quoted_symbols(text);
}

std::string values_text(const Shape& shape, const Field& field) {
  if (field.type == Field::Type::text) return " of " + alphabet_text(field.symbols);
  if (field.type == Field::Type::number) {
    return fmt::format(" in {}..{}", expression_text(shape, field.range.low.value, field.decimals),
                       expression_text(shape, field.range.high.value, field.decimals));
  }
  return " is " + join(mapped(field.symbols, quoted_symbols), " or ");
}

std::string block_text(const Shape& shape, const Block& block, const std::string& indent) {
  Words lines;
  for (const LineKind& kind : block.kinds) {
    Words fields;
    for (const FieldId id : kind) {
      fields.push_back((shape.fields[id].starts_line ? "then a line: " : "") +
                       field_text(shape, shape.fields[id]));
    }
    lines.push_back(join(fields, ", "));
  }
  if (!block.rows) return indent + lines[0] + '\n';
  const std::string heading = indent + size_text(shape, *block.rows) +
                              (block.is_comma_list ? " items between commas" : " lines");
  const std::string below = '\n' + indent + "  ";
  if (lines.size() > 1) return heading + ", each one of:" + below + join(lines, below) + '\n';
  constexpr std::array traits{"", "; distinct pairs", "; simple graph", "; tree"};
  return heading + ": " + lines[0] + traits.at(static_cast<std::size_t>(block.pairs)) +
         (block.is_connected ? "; connected" : "") + (block.is_acyclic ? "; acyclic" : "") +
         preceded("; ", key_text(shape, block)) + '\n';
}

// What the field says of its first item, its last and its diagonal, and of its sum.
std::string item_ranges_text(const Shape& shape, const Field& field) {
  std::string text;
  for (const auto& [name, member] : ranges_of_items) {
    const std::optional<Range>& range = field.*member;
    if (!range) continue;
    const auto first = field.symbols.begin();
    text +=
        fmt::format(" {} {}", name,
                    field.symbols.empty() ? size_text(shape, *range)
                                          : alphabet_text({first + range->low.value.addend,
                                                           first + range->high.value.addend + 1}));
  }
  if (!field.sum) return text;
  const std::string low = expression_text(shape, field.sum->low.value);
  if (field.sum->is_exact()) return text + " sum " + low;
  if (field.sum->low.value != Expression{-largest_value}) text += " sum at least " + low;
  if (field.sum->high.value == Expression{largest_value}) return text;
  return text + " sum at most " + expression_text(shape, field.sum->high.value);
}

std::string signature_text(const Shape& shape, const Signature& signature) {
  Words parts;
  for (const auto& [name, ids, form] : signature.arguments) {
    const std::string fields =
        join(mapped(ids, [&](FieldId id) { return shape.fields[id].name; }), ", ");
    const std::string made = form == Argument::Form::tree         ? "tree(" + fields + ')'
                             : form == Argument::Form::characters ? "characters(" + fields + ')'
                             : ids.size() > 1                     ? '[' + fields + ']'
                                                                  : fields;
    parts.push_back(made == name ? name : fmt::format("{} = {}", name, made));
  }
  const std::string start = !signature.class_name.empty()
                                ? "class " + quoted_symbols(signature.class_name) + " with "
                            : signature.is_bare ? "bare "
                                                : "";
  return start + "arguments:" + preceded(" ", join(parts, ", ")) + '\n';
}

}  // namespace

std::string expression_text(const Shape& shape, const Expression& expression, int decimals) {
  return expression.field ? operand_text(shape, expression, Binding::sum)
                          : scaled_text(expression.addend, decimals);
}

std::string key_text(const Shape& shape, const Block& block) {
  const Words names = mapped(block.key, [&](FieldId id) { return shape.fields[id].name; });
  return names.empty() ? "" : "distinct (" + join(names, ", ") + ')';
}

std::string value_text(const Field& field, Value value) {
  return field.symbols.empty() ? scaled_text(value, field.decimals)
                               : quoted_symbols(field.symbols[value]);
}

std::string field_text(const Shape& shape, const Field& field) {
  if (field.type == Field::Type::word && field.symbols.size() == 1 && field.is_scalar()) {
    return quoted_symbols(field.symbols[0]) + (field.needed.empty() ? "" : " at least once");
  }
  std::string text = field.name +
                     (field.length ? '[' + size_text(shape, *field.length) + ']' : "") +
                     values_text(shape, field);
  if (const auto& first = field.range.high.value.operation;
      first && field.type == Field::Type::text) {
    text += " first " + expression_text(shape, first->left);
  }
  for (const Expression& other : field.differs_from) {
    text += " but not " + expression_text(shape, other, field.decimals);
  }
  if (field.divisor) {
    text += " multiple of " + expression_text(shape, *field.divisor, field.decimals);
  }
  text += preceded(" ", names_of_numbers.at(static_cast<std::size_t>(field.numbers)));
  if (field.is_permutation) text += " permutation";
  if (field.is_distinct) text += " distinct";
  if (field.order != Field::Order::any) {
    text += field.order == Field::Order::ascending ? " sorted" : " descending";
  }
  if (field.is_numeral) text += " as a number";
  if (field.is_balanced) text += " balanced";
  if (field.is_tree) text += " tree";
  if (field.is_symmetric) text += " symmetric";
  for (const Value value : field.once) text += " one " + value_text(field, value);
  for (const Value value : field.needed) text += " some " + value_text(field, value);
  return text + item_ranges_text(shape, field);
}

std::string shape_text(const Shape& shape) {
  std::string text;
  for (std::size_t index = 0; index < shape.blocks.size(); ++index) {
    const bool is_in_test = shape.tests && index >= shape.first_of_test;
    if (is_in_test && index == shape.first_of_test) {
      text += expression_text(shape, *shape.tests) + " tests:\n";
    }
    text += block_text(shape, shape.blocks[index], is_in_test ? "  " : "");
  }
  for (const Sum& sum : shape.sums) {
    text += fmt::format("sum of {} at most {}\n", expression_text(shape, sum.term),
                        expression_text(shape, sum.most.value));
  }
  if (shape.signature) text += signature_text(shape, *shape.signature);
  return shape.most_values < most_values_in_input
             ? text + fmt::format("at most {} values\n", shape.most_values)
             : text;
}

}  // namespace judge
