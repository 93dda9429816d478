#include "base/text.hpp"

#include <fmt/format.h>
#include <fnmatch.h>

#include <cmath>
#include <cstdlib>

#include "base/error.hpp"

namespace judge {
namespace {

// Removes the digits that the text starts with, and returns them without leading zeros.
std::string_view take_number(std::string_view& text) {
  const std::string_view digits(text.begin(), std::ranges::find_if_not(text, is_digit));
  text.remove_prefix(digits.size());
  return digits.substr(std::min(digits.find_first_not_of('0'), digits.size()));
}

}  // namespace

std::string_view trim(std::string_view text) {
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view without_bom(std::string_view text) {
  return text.substr(text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0);
}

std::string lowercase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = static_cast<char>(to_lower(c));
  return lower;
}

std::string replace_all(std::string text, std::string_view from, std::string_view to) {
  std::string replaced;
  std::size_t done = 0;
  for (std::size_t at = 0; (at = text.find(from, done)) != std::string::npos;
       done = at + from.size()) {
    replaced.append(text, done, at - done).append(to);
  }
  if (done == 0) return text;
  return replaced.append(text, done);
}

std::string join(const Words& parts, std::string_view separator) {
  return fmt::to_string(fmt::join(parts, separator));
}

std::string shortened(std::string_view text, std::size_t longest) {
  text = trim(text);
  return std::string(text.substr(0, longest)) + (text.size() > longest ? "..." : "");
}

std::string tidied_text(std::string_view text) {
  const std::string tidy = replace_all(std::string(without_bom(text)), "\r\n", "\n");
  return tidy.empty() || tidy.ends_with('\n') ? tidy : tidy + '\n';
}

bool is_case_name(std::string_view name) {
  const auto is_allowed = [](char c) { return is_word_character(c) || c == '.' || c == '-'; };
  return !name.empty() && name.size() <= 200 && is_word_character(name[0]) &&
         std::ranges::all_of(name, is_allowed);
}

std::vector<std::string_view> split_lines(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    std::string_view line = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(line.size() + 1, text.size()));
    if (line.ends_with('\r')) line.remove_suffix(1);
    lines.push_back(line);
  }
  return lines;
}

Words split_at(std::string_view text, std::string_view separator) {
  Words parts;
  for (std::size_t from = 0; from <= text.size(); from += parts.back().size() + separator.size()) {
    parts.emplace_back(text.substr(from, text.find(separator, from) - from));
  }
  return parts;
}

std::vector<std::string_view> identifiers_in(std::string_view text) {
  std::vector<std::string_view> identifiers;
  for (const auto* at = std::ranges::find_if(text, is_word_character); at != text.end();) {
    const auto* end = std::find_if_not(at, text.end(), is_word_character);
    identifiers.emplace_back(at, end);
    at = std::find_if(end, text.end(), is_word_character);
  }
  return identifiers;
}

Words split_words(std::string_view text) {
  Words words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (quote == 0 && is_blank(c)) {
      in_word = false;
      continue;
    }
    if (!in_word) words.emplace_back();
    in_word = true;
    if (quote == 0 ? c == '"' || c == '\'' : c == quote) {
      quote = quote == 0 ? c : '\0';
    } else {
      const bool escapes =
          c == '\\' && i + 1 < text.size() &&
          (quote == 0 || (quote == '"' && contains("\"\\", text.substr(i + 1, 1))));
      words.back() += escapes ? text[++i] : c;
    }
  }
  if (quote != 0) throw Error("a quote is not closed in: {}", text);
  return words;
}

std::string shell_quote(std::string_view word) {
  const bool plain = !word.empty() && std::ranges::all_of(word, [](char c) {
    return is_word_character(c) || contains("+-./:=@,", {&c, 1});
  });
  return plain ? std::string(word) : "'" + replace_all(std::string(word), "'", "'\\''") + "'";
}

std::string escape_markup(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    escaped += contains("&<>\"'", {&c, 1}) ? fmt::format("&#{};", int{c}) : std::string{c};
  }
  return escaped;
}

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

bool natural_less(std::string_view a, std::string_view b) {
  const bool tie_break = a < b;
  while (!a.empty() && !b.empty()) {
    if (is_digit(a[0]) && is_digit(b[0])) {
      const std::string_view x = take_number(a);
      const std::string_view y = take_number(b);
      if (x != y) return x.size() != y.size() ? x.size() < y.size() : x < y;
    } else {
      if (a[0] != b[0]) return a.substr(0, 1) < b.substr(0, 1);
      a.remove_prefix(1);
      b.remove_prefix(1);
    }
  }
  return a.empty() && b.empty() ? tie_break : a.empty();
}

bool glob_match(const std::string& pattern, const std::string& text) {
  return fnmatch(pattern.c_str(), text.c_str(), FNM_NOESCAPE) == 0;
}

std::optional<long double> parse_float(const std::string& token) {
  // Held to these characters, strtold reads just that grammar.
  const auto is_allowed = [](char c) {
    return is_digit(c) || c == '.' || c == '-' || c == '+' || to_lower(c) == 'e';
  };
  if (token.empty() || !std::ranges::all_of(token, is_allowed)) return std::nullopt;
  char* end = nullptr;
  const long double value = std::strtold(token.c_str(), &end);
  return *end == '\0' && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

}  // namespace judge
