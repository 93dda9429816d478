#include "shape/shape_text.hpp"

#include <fmt/format.h>
#include <array>

#include "shape/lines.hpp"

namespace judge {
namespace {

std::string formula_text(const Shape& shape, const Amount& amount, int decimals = 0) {
  if (!amount.of) return scaled_text(amount.add, decimals);
  const auto name_of = [&](FieldId id) -> std::string {
    if (id == item_number) return "i";
    return shape.fields[id].is_scalar() ? shape.fields[id].name
                                        : "len(" + shape.fields[id].name + ')';
  };
  return fmt::format("{}{}{}{}{}", amount.times == 1 ? "" : fmt::format("{}*", amount.times),
                     (amount.is_power ? "2^" : "") + name_of(*amount.of),
                     amount.by ? '*' + name_of(*amount.by) : "",
                     amount.over == 1 ? "" : fmt::format("/{}", amount.over),
                     amount.add == 0 ? "" : fmt::format("{:+}", amount.add));
}

std::string size_text(const Shape& shape, const AmountRange& size) {
  return formula_text(shape, size.low) +
         (size.is_exact() ? "" : ".." + formula_text(shape, size.high));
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
    return fmt::format(" in {}..{}", formula_text(shape, field.range.low, field.decimals),
                       formula_text(shape, field.range.high, field.decimals));
  }
  Words words = field.symbols;
  std::ranges::transform(words, words.begin(), quoted_symbols);
  return " is " + join(words, " or ");
}

std::string field_text(const Shape& shape, const Field& field) {
  if (field.type == Field::Type::word && field.symbols.size() == 1 && field.is_scalar()) {
    return quoted_symbols(field.symbols[0]);
  }
  std::string text = field.name +
                     (field.length ? '[' + size_text(shape, *field.length) + ']' : "") +
                     values_text(shape, field);
  if (field.differs_from) text += " but not " + shape.fields[*field.differs_from].name;
  if (field.is_permutation) text += " permutation";
  if (field.is_distinct) text += " distinct";
  if (field.order != Field::Order::any) {
    text += field.order == Field::Order::ascending ? " sorted" : " descending";
  }
  if (field.is_numeral) text += " as a number";
  for (const Value symbol : field.once) text += " one " + quoted_symbols(field.symbols[symbol]);
  return text;
}

std::string block_text(const Shape& shape, const Block& block, const std::string& indent) {
  Words lines;
  for (const LineKind& kind : block.kinds) {
    Words fields;
    for (const FieldId id : kind) fields.push_back(field_text(shape, shape.fields[id]));
    lines.push_back(join(fields, ", "));
  }
  if (!block.rows) return indent + lines[0] + '\n';
  const std::string heading = indent + size_text(shape, *block.rows) +
                              (block.is_comma_list ? " items between commas" : " lines");
  const std::string below = '\n' + indent + "  ";
  if (lines.size() > 1) return heading + ", each one of:" + below + join(lines, below) + '\n';
  constexpr std::array traits{"", "; distinct pairs", "; simple graph", "; tree"};
  return heading + ": " + lines[0] + traits.at(static_cast<std::size_t>(block.pairs)) +
         (block.is_connected ? "; connected" : "") + '\n';
}

}  // namespace

std::string shape_text(const Shape& shape) {
  std::string text;
  for (std::size_t index = 0; index < shape.blocks.size(); ++index) {
    const bool is_in_test = shape.tests && index >= shape.first_of_test;
    if (is_in_test && index == shape.first_of_test) {
      text += formula_text(shape, *shape.tests) + " tests:\n";
    }
    text += block_text(shape, shape.blocks[index], is_in_test ? "  " : "");
  }
  return shape.most_values < most_values_in_input
             ? text + fmt::format("at most {} values\n", shape.most_values)
             : text;
}

}  // namespace judge
