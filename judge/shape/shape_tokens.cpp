#include "shape/shape_tokens.hpp"

#include <fmt/format.h>
#include <set>

#include "base/error.hpp"
#include "base/printable.hpp"
#include "shape/instance.hpp"

namespace judge {
namespace {

// A number may be written as 0.25, 200,000 or 2e5. In parentheses a comma always ends it, as in
// min(n-1,100).
std::size_t number_length(std::string_view rest, bool is_in_parentheses) {
  const std::string_view marks = is_in_parentheses ? "._'e" : "._'e,";
  const auto is_digit_at = [&](std::size_t at) { return at < rest.size() && is_digit(rest[at]); };
  std::size_t end = 0;
  while (is_digit_at(end) || (is_digit_at(end + 1) && contains(marks, rest.substr(end, 1)))) {
    ++end;
  }
  return end;
}

// It is 0 for a quote that is never closed.
std::size_t token_length(std::string_view rest, bool is_in_parentheses) {
  if (rest[0] == '"') return rest.find('"', 1) + 1;
  if (rest.starts_with("..")) return 2;
  if (is_digit(rest[0])) return number_length(rest, is_in_parentheses);
  if (is_word_character(rest[0])) {
    return std::ranges::find_if_not(rest, is_word_character) - rest.begin();
  }
  return first_glyph(rest).bytes;
}

}  // namespace

ShapeTokens::ShapeTokens(std::string_view line, std::string place) : place_(std::move(place)) {
  std::size_t at = 0;
  int depth = 0;
  while (at < line.size() && line[at] != '#') {
    if (line[at] == '(' || line[at] == ')') depth += line[at] == '(' ? 1 : -1;
    const std::size_t length = token_length(line.substr(at), depth > 0);
    if (length == 0) reject_at(at + 1, "this quote is never closed");
    if (!is_blank(line[at])) tokens_.push_back({std::string(line.substr(at, length)), at + 1});
    at += length;
  }
  tokens_.push_back({"", at + 1});
}

std::string_view ShapeTokens::peek(std::size_t ahead) const {
  return tokens_[std::min(next_ + ahead, tokens_.size() - 1)].text;
}

bool ShapeTokens::has(std::string_view token) const {
  return contains(tokens_, token, &Token::text);
}

bool ShapeTokens::touches_taken() const {
  return next_ > 0 &&
         tokens_[next_ - 1].column + tokens_[next_ - 1].text.size() == tokens_[next_].column;
}

std::string ShapeTokens::take() {
  std::string token(peek());
  if (!at_end()) ++next_;
  return token;
}

bool ShapeTokens::take_if(std::string_view words) {
  const Words wanted = split_words(words);
  for (std::size_t ahead = 0; ahead < wanted.size(); ++ahead) {
    if (peek(ahead) != wanted[ahead]) return false;
  }
  next_ += wanted.size();
  return true;
}

void ShapeTokens::expect(std::string_view words) {
  if (!take_if(words)) reject_next('`' + std::string(words) + '`');
}

std::string ShapeTokens::take_quoted() {
  if (!peek().starts_with('"') || peek().size() == 2) reject_next("some characters in quotes");
  const std::string token = take();
  std::string text;
  for (std::size_t at = 1; at + 1 < token.size(); ++at) {
    unsigned char byte = token[at];
    if (byte == '\\') {
      const bool is_escape =
          at + 4 < token.size() && token[at + 1] == 'x' &&
          std::from_chars(&token[at + 2], &token[at + 4], byte, 16).ptr == &token[at + 4];
      if (!is_escape) reject_taken(R"(a backslash must start a byte such as \x22)");
      at += 3;
    }
    if (byte != ' ' && is_blank(byte)) reject_taken("a token cannot hold a tab or a line end");
    text += static_cast<char>(byte);
  }
  return text;
}

Words ShapeTokens::take_alphabet(bool allows_space) {
  const std::string text = take_quoted();
  std::set<unsigned char> characters;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const unsigned char first = text[at];
    if (at + 2 < text.size() && text[at + 1] == '-') at += 2;
    const unsigned char last = text[at];
    if (last < first) reject_taken("a range of characters must go upward, as a-z does");
    for (int c = first; c <= last; ++c) characters.insert(static_cast<unsigned char>(c));
  }
  const auto is_refused = [&](unsigned char c) {
    return is_blank(c) && !(allows_space && c == ' ');
  };
  if (std::ranges::any_of(characters, is_refused)) reject_taken("a text cannot hold a blank");
  Words symbols;
  for (const unsigned char c : characters) symbols.emplace_back(1, c);
  return symbols;
}

std::string ShapeTokens::take_word() {
  std::string word = take_quoted();
  if (contains(word, " ")) reject_taken("a word cannot hold a blank");
  return word;
}

bool ShapeTokens::is_power_of_ten(std::size_t ahead) const {
  return peek(ahead) == "*" && peek(ahead + 1) == "10" && peek(ahead + 2) == "^" &&
         parse_number<std::uint8_t>(peek(ahead + 3));
}

Value ShapeTokens::take_number(int decimals, bool is_exponent) {
  std::string token = take();
  std::erase_if(token, [](char c) { return c == ',' || c == '_' || c == '\''; });
  if (is_exponent) token.erase(0, std::min(token.find_first_not_of('0'), token.size() - 1));
  if (!is_exponent && is_power_of_ten(0) && !contains(token, "e") && take_if("* 10 ^")) {
    token += 'e' + take();
  }
  const std::size_t mark = std::min(token.find('e'), token.size());
  const int exponent =
      mark == token.size() ? 0 : parse_number<std::uint8_t>(token.substr(mark + 1)).value_or(99);
  const std::optional<Value> value = scaled_number(token.substr(0, mark), decimals + exponent);
  if (!value) reject_taken("expected a whole number, of at most 4e18");
  return *value;
}

int ShapeTokens::decimals_ahead() const {
  std::size_t decimals = 0;
  for (std::size_t ahead = 0; !is_one_of(peek(ahead), {"", ",", ";"}); ++ahead) {
    const std::string_view token = peek(ahead);
    if (is_digit(token[0]) && contains(token, ".") && !contains(token, "e") &&
        !is_power_of_ten(ahead + 1)) {
      decimals = std::max(decimals, token.size() - token.find('.') - 1);
    }
  }
  return static_cast<int>(std::min<std::size_t>(decimals, 18));
}

void ShapeTokens::reject(const std::string& cause) const {
  reject_at(tokens_[next_].column, cause);
}

void ShapeTokens::reject_taken(const std::string& cause) const {
  reject_at(tokens_[std::max<std::size_t>(next_, 1) - 1].column, cause);
}

void ShapeTokens::reject_next(const std::string& expected) const {
  reject(
      fmt::format("expected {}, not {}", expected,
                  at_end() ? "the end of the line" : '`' + printable(shortened(peek(), 30)) + '`'));
}

void ShapeTokens::reject_at(std::size_t column, const std::string& cause) const {
  throw Error("{}:{}: {}", place_, column, cause);
}

}  // namespace judge
