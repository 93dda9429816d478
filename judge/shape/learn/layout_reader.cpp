#include "shape/learn/layout_reader.hpp"

namespace judge {

InputLine InputLine::of(std::string_view text) {
  Tokens tokens;
  split_tokens(text, tokens);
  InputLine line{text, tokens.size(), 0};
  for (std::size_t column = 0; column < std::min(tokens.size(), longest_tuple); ++column) {
    if (!scaled_number(tokens[column])) line.word_columns |= 1U << column;
  }
  return line;
}

std::string_view InputLine::token(std::size_t column) const {
  std::string_view token = text.substr(0, 0);
  for (std::size_t passed = 0; passed <= column; ++passed) {
    const auto* start = std::find_if_not(token.end(), text.end(), is_blank);
    token = {start, std::find_if(start, text.end(), is_blank)};
  }
  return token;
}

bool BlockReader::read(Cursor& cursor, const std::function<void(const InputLine&)>& on_line) {
  using enum LayoutBlock::Rows;
  auto& [rest, scope] = cursor;
  Value rows = block_.rows == one ? 1 : scope(block_.count);
  if (block_.rows == to_the_end) rows = static_cast<Value>(rest.size());
  std::vector<std::string_view> parts;
  if (block_.rows == between_commas && rows > 0) {
    if (rest.empty() ||
        static_cast<Value>((parts = split_at_commas(rest[0].text)).size()) != rows) {
      return false;
    }
    rest = rest.subspan(1);
  }
  if (rows < 0 || (parts.empty() && rows > static_cast<Value>(rest.size()) + 1)) return false;
  most_rows = std::max<std::size_t>(most_rows, rows);
  for (Value row = 0; row < rows; ++row) {
    scope.item = row + 1;
    if (block_.scalars == 0 && block_.length && scope(*block_.length) == 0) continue;
    if (parts.empty() && rest.empty()) return false;
    const InputLine line = parts.empty() ? rest[0] : InputLine::of(parts[row]);
    if (parts.empty()) rest = rest.subspan(1);
    if (!fits(line, scope)) return false;
    if (on_line) on_line(line);
  }
  return true;
}

bool BlockReader::fits(const InputLine& line, Scope& scope) {
  ++lines;
  most_tokens = std::max(most_tokens, line.size);
  fewest_tokens = std::min(fewest_tokens, line.size);
  has_commas = has_commas || (line.word_columns != 0 && contains(line.text, ","));
  ever_words |= line.word_columns;
  ever_numbers |= ~line.word_columns;
  if (line.size < block_.scalars || line.size == 0) return false;
  if (block_.rows == LayoutBlock::Rows::one || block_.form == LayoutBlock::Form::list) {
    for (std::size_t column = 0; column < block_.scalars; ++column) {
      const std::string_view token = line.token(column);
      scope.values[place_of(index_, column)] = scaled_number(token).value_or(token.size());
    }
  }
  if (block_.width) {
    return line.size == 1 && static_cast<Value>(line.text.size()) == scope.values[*block_.width];
  }
  if (block_.form == LayoutBlock::Form::tuple) return line.size == block_.scalars;
  if (block_.form == LayoutBlock::Form::list) {
    return !block_.length ||
           scope(*block_.length) == static_cast<Value>(line.size - block_.scalars);
  }
  constexpr std::size_t most_kinds = 12;
  const bool is_tag = line.token(0).size() == 1 || (line.word_columns & 1) != 0;
  return is_tag && line.size <= longest_tuple &&
         sizes_.emplace(line.token(0), line.size).first->second == line.size &&
         sizes_.size() <= most_kinds;
}

}  // namespace judge
