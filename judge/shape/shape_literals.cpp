#include "shape/shape_literals.hpp"

#include <set>

#include "shape/lines.hpp"

namespace judge {

Words take_alphabet(ShapeTokens& line) {
  const std::string text = line.take_quoted();
  std::set<unsigned char> characters;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const unsigned char first = text[at];
    if (at + 2 < text.size() && text[at + 1] == '-') at += 2;
    const unsigned char last = text[at];
    if (last < first) line.reject_taken("a range of characters must go upward, as a-z does");
    for (int c = first; c <= last; ++c) characters.insert(static_cast<unsigned char>(c));
  }
  if (std::ranges::any_of(characters, is_blank)) line.reject_taken("a text cannot hold a blank");
  Words symbols;
  for (const unsigned char c : characters) symbols.emplace_back(1, c);
  return symbols;
}

std::string take_word(ShapeTokens& line) {
  std::string word = line.take_quoted();
  if (contains(word, " ")) line.reject_taken("a word cannot hold a blank");
  return word;
}

Value take_number(ShapeTokens& line, int decimals) {
  if (line.at_end() || !is_digit(line.peek()[0])) line.reject_next("a number or a name");
  std::string token = line.take();
  std::erase_if(token, [](char c) { return c == ',' || c == '_' || c == '\''; });
  if (line.peek() == "*" && line.peek(1).starts_with("10^")) {
    line.take();
    token += 'e' + line.take().substr(3);
  }
  if (token.starts_with("10^")) token = "1e" + token.substr(3);
  if (token.starts_with("2^")) {
    if (const int power = parse_number<std::uint8_t>(token.substr(2)).value_or(99); power < 62) {
      token = std::to_string(Value{1} << power);
    }
  }
  const std::size_t mark = std::min(token.find('e'), token.size());
  const int exponent =
      mark == token.size() ? 0 : parse_number<std::uint8_t>(token.substr(mark + 1)).value_or(99);
  const std::optional<Value> value = scaled_number(token.substr(0, mark), decimals + exponent);
  if (!value) line.reject_taken("expected a whole number, of at most 4e18");
  return *value;
}

Value take_addend(ShapeTokens& line, int decimals) {
  if (line.take_if("+")) return take_number(line, decimals);
  return line.take_if("-") ? -take_number(line, decimals) : 0;
}

Amount constant_with_addend(ShapeTokens& line, Value first, int decimals) {
  const Value sum = first + take_addend(line, decimals);
  if (std::abs(sum) > largest_value) line.reject_taken("a number can be at most 4e18");
  return {sum};
}

int decimals_ahead(const ShapeTokens& line) {
  std::size_t decimals = 0;
  for (std::size_t ahead = 0; !is_one_of(line.peek(ahead), {"", ",", ";"}); ++ahead) {
    const std::string_view token = line.peek(ahead);
    const bool has_exponent = contains(token, "e") || (line.peek(ahead + 1) == "*" &&
                                                       line.peek(ahead + 2).starts_with("10^"));
    if (is_digit(token[0]) && contains(token, ".") && !has_exponent) {
      decimals = std::max(decimals, token.size() - token.find('.') - 1);
    }
  }
  return static_cast<int>(std::min<std::size_t>(decimals, 18));
}

}  // namespace judge
