#include "languages/c/mistakes/tokens.hpp"

#include "base/text.hpp"

namespace judge {
namespace {

std::size_t token_length(std::string_view rest) {
  if (is_word_character(rest[0])) {
    std::size_t length = 1;
    const auto is_in_number = [&](char c) {
      return c == '.' || c == '\'' ||
             (contains("+-", {&c, 1}) && to_lower(rest[length - 1]) == 'e');
    };
    while (length < rest.size() &&
           (is_word_character(rest[length]) || (is_digit(rest[0]) && is_in_number(rest[length])))) {
      ++length;
    }
    return length;
  }
  if (contains_any(rest.substr(0, 3), {"<<=", ">>=", "<=>"})) return 3;
  const bool is_pair =
      is_one_of(rest.substr(0, 2), {"<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "++", "--",
                                    "->", "::", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="});
  return is_pair ? 2 : 1;
}

// In `a < b && c > d` and in `i < n; ...` it is a comparison.
std::optional<std::size_t> end_of_template(const CodeTokens& tokens, std::size_t open) {
  constexpr std::size_t longest = 200;
  std::ptrdiff_t depth = 0;
  for (std::size_t at = open; at < std::min(tokens.size(), open + longest); ++at) {
    const std::string_view text = tokens[at].text;
    if (is_one_of(text, {";", "{", "}", ")", "]", "&&", "||", "?"})) break;
    if (text == "<") ++depth;
    if (is_one_of(text, {">", ">>"}) && (depth -= std::ssize(text)) <= 0) return at;
    at = std::max(at, tokens[at].partner);
  }
  return std::nullopt;
}

}  // namespace

bool CodeToken::is_name() const {
  return !text.empty() && is_word_character(text[0]) && !is_digit(text[0]);
}

CodeTokens tokens_of_c(std::string_view code, Mistake::Span part) {
  CodeTokens tokens;
  std::vector<std::size_t> open;
  for (std::size_t at = part.begin; at < part.end;) {
    const std::string_view text = code.substr(at, token_length(code.substr(at, part.end - at)));
    if (!is_blank(text[0])) tokens.push_back({text, at, tokens.size()});
    if (is_one_of(text, {"(", "[", "{"})) open.push_back(tokens.size() - 1);
    if (is_one_of(text, {")", "]", "}"}) && !open.empty()) {
      std::swap(tokens.back().partner, tokens[open.back()].partner);
      open.pop_back();
    }
    at += text.size();
  }
  for (std::size_t at = 1; at < tokens.size(); ++at) {
    if (tokens[at].text != "<" || !tokens[at - 1].is_name()) continue;
    const std::optional<std::size_t> close = end_of_template(tokens, at);
    if (!close) continue;
    tokens[at].partner = *close;
    for (std::size_t inside = at; inside <= *close; ++inside) tokens[inside].is_in_template = true;
    at = *close;
  }
  return tokens;
}

}  // namespace judge
