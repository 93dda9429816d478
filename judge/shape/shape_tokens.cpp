#include "shape/shape_tokens.hpp"

#include <fmt/format.h>

#include "base/error.hpp"
#include "base/printable.hpp"

namespace judge {
namespace {

// A number may be written as 0.25, 200,000, 2e5 or 10^9.
std::size_t number_length(std::string_view rest) {
  const auto is_digit_at = [&](std::size_t at) { return at < rest.size() && is_digit(rest[at]); };
  std::size_t end = 0;
  while (is_digit_at(end) || (is_digit_at(end + 1) && contains(".,_'e^", rest.substr(end, 1)))) {
    ++end;
  }
  return end;
}

// 0 for a quote without its end.
std::size_t token_length(std::string_view rest) {
  if (rest[0] == '"') return rest.find('"', 1) + 1;
  if (rest.starts_with("..")) return 2;
  if (is_digit(rest[0])) return number_length(rest);
  if (is_word_character(rest[0])) {
    return std::ranges::find_if_not(rest, is_word_character) - rest.begin();
  }
  return first_glyph(rest).bytes;
}

}  // namespace

ShapeTokens::ShapeTokens(std::string_view line, std::string place) : place_(std::move(place)) {
  std::size_t at = 0;
  while (at < line.size() && line[at] != '#') {
    const std::size_t length = token_length(line.substr(at));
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
  return std::ranges::count(tokens_, token, &Token::text) > 0;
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
  throw Error(fmt::format("{}:{}: {}", place_, column, cause));
}

}  // namespace judge
