#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/lists.hpp"

namespace judge {

using Words = std::vector<std::string>;

constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

// These ignore the locale, and take any byte.
constexpr bool is_blank(int c) {
  return c == ' ' || (c >= '\t' && c <= '\r');
}
constexpr bool is_digit(int c) {
  return c >= '0' && c <= '9';
}
constexpr int to_lower(int c) {
  return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}
constexpr bool is_letter(int c) {
  return to_lower(c) >= 'a' && to_lower(c) <= 'z';
}
constexpr bool is_word_character(int c) {
  return is_letter(c) || is_digit(c) || c == '_';
}

constexpr bool contains(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

constexpr bool contains_any(std::string_view text, std::initializer_list<std::string_view> parts) {
  return std::ranges::any_of(parts, [&](std::string_view part) { return contains(text, part); });
}
constexpr bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

std::string_view trim(std::string_view text);
std::string_view without_bom(std::string_view text);
std::string lowercase(std::string_view text);
std::string replace_all(std::string text, std::string_view from, std::string_view to);
std::string join(const Words& parts, std::string_view separator);

// Trimmed, and cut to `longest` bytes and "..." if it is longer.
std::string shortened(std::string_view text, std::size_t longest);

// With commas between them, for a message.
inline std::string listed(const Words& names, std::size_t longest = 200) {
  return shortened(join(names, ", "), longest);
}

// The text behind its separator, or nothing if there is no text.
inline std::string preceded(std::string_view separator, std::string_view text) {
  return text.empty() ? "" : std::string(separator).append(text);
}

// What follows the last slash.
inline std::string last_part(const std::string& name) {
  return name.substr(name.rfind('/') + 1);
}

// As a case file should be: no byte order mark, LF line ends, and one at the end.
std::string tidied_text(std::string_view text);

// Letters, digits, _, . and -, which is what the ICPC format allows.
bool is_case_name(std::string_view name);

// The lines come without their ends, which may be LF or CRLF.
std::vector<std::string_view> split_lines(std::string_view text);

// The runs of letters, digits and underscores, in order.
std::vector<std::string_view> identifiers_in(std::string_view text);

// The parts between the separators, empty ones too.
Words split_at(std::string_view text, std::string_view separator);

// Splits at blanks, honouring quotes and backslashes as a shell does, but expanding nothing.
Words split_words(std::string_view text);

// The word as it must be typed in a shell.
std::string shell_quote(std::string_view word);

// As text or an attribute's value in HTML or XML. For untrusted bytes, use printable_markup.
std::string escape_markup(std::string_view text);

// "1 case", "2 cases".
std::string counted(std::size_t count, std::string_view noun);

// Orders runs of digits by value, so that 2 comes before 10.
bool natural_less(std::string_view a, std::string_view b);

// Knows *, ?, and [a-z]. A * matches a slash too.
bool glob_match(const std::string& pattern, const std::string& text);

// Nothing unless the whole text is one number that fits the type.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return value;
}

// The ICPC grammar: a sign, digits with a point, an exponent. So inf, nan and hex are words.
std::optional<long double> parse_float(const std::string& token);

}  // namespace judge
