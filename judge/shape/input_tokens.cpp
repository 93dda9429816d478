#include "shape/instance.hpp"

namespace judge {

std::vector<std::string_view> filled_lines(std::string_view text) {
  std::vector<std::string_view> lines = split_lines(without_bom(text));
  for (std::string_view& line : lines) line = trim(line);
  std::erase(lines, "");
  return lines;
}

void split_tokens(std::string_view line, Tokens& tokens) {
  tokens.clear();
  for (const auto* at = line.begin();
       (at = std::find_if_not(at, line.end(), is_blank)) != line.end(); at = tokens.back().end()) {
    tokens.emplace_back(at, std::find_if(at, line.end(), is_blank));
  }
}

std::vector<std::string_view> split_at_commas(std::string_view line) {
  std::vector<std::string_view> parts;
  for (std::size_t from = 0; from <= line.size(); from += parts.back().size() + 1) {
    parts.push_back(line.substr(from, line.find(',', from) - from));
  }
  return parts;
}

std::optional<Value> scaled_number(std::string_view token, int decimals) {
  const bool is_negative = token.starts_with('-');
  if (is_negative) token.remove_prefix(1);
  const std::size_t point = std::min(token.find('.'), token.size());
  const int given = point == token.size()
                        ? 0
                        : static_cast<int>(std::min<std::size_t>(token.size() - point - 1, 99));
  if (point == 0 || point + 1 == token.size() || (point > 1 && token[0] == '0') ||
      given > decimals) {
    return std::nullopt;
  }
  Value value = 0;
  for (std::size_t at = 0; at < token.size() + decimals - given; ++at) {
    if (at == point && given > 0) continue;
    const char digit = at < token.size() ? token[at] : '0';
    if (!is_digit(digit) || value > largest_value / 10 ||
        (value = value * 10 + (digit - '0')) > largest_value) {
      return std::nullopt;
    }
  }
  return is_negative ? -value : value;
}

std::string scaled_text(Value value, int decimals) {
  std::string digits = std::to_string(std::abs(value));
  if (decimals > 0) {
    digits.insert(0, std::max(0, decimals + 1 - static_cast<int>(digits.size())), '0');
    digits.insert(digits.size() - decimals, ".");
  }
  return value < 0 ? '-' + digits : digits;
}

}  // namespace judge
