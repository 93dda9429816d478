#include "languages/c/c.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace judge {
namespace {

constexpr std::size_t not_found = std::string_view::npos;

class Masker {
 public:
  // Each byte of a comment, and each of a literal or a line splice, becomes one of these.
  Masker(std::string_view source, char for_comments, char for_others)
      : source_(source), masked_(source), for_comments_(for_comments), for_others_(for_others) {}

  std::string mask() {
    for (std::size_t at = 0; at < source_.size();) at = after_element(at);
    return masked_;
  }

 private:
  std::size_t after_element(std::size_t at) {
    const std::string_view rest = source_.substr(at);
    if (const std::size_t length = splice_length(at)) return blank(at, at + length);
    if (rest.starts_with("//")) return fill(at, find_unescaped(at, '\n'), for_comments_);
    if (rest.starts_with("/*")) return fill(at, past("*/", at + 2), for_comments_);
    if (rest[0] == '"' || rest[0] == '\'') return after_literal(at);
    if (rest[0] == '#') return after_header_name(at);
    return is_word_character(rest[0]) ? after_word(at) : at + 1;
  }

  std::size_t splice_length(std::size_t at) const {
    if (source_.substr(at, 2) == "\\\n") return 2;
    return source_.substr(at, 3) == "\\\r\n" ? 3 : 0;
  }

  std::size_t past(std::string_view closer, std::size_t from) const {
    const std::size_t found = source_.find(closer, from);
    return found == not_found ? source_.size() : found + closer.size();
  }

  // Stops at the end of the line too, as a compiler does with a stray quote.
  std::size_t find_unescaped(std::size_t at, char wanted) const {
    while (at < source_.size() && source_[at] != wanted && source_[at] != '\n') {
      const bool escapes = wanted != '\n' && source_[at] == '\\';
      at += std::max<std::size_t>(splice_length(at), escapes ? 2 : 1);
    }
    return std::min(at, source_.size());
  }

  std::size_t after_literal(std::size_t at) {
    const std::size_t close = blank(at + 1, find_unescaped(at + 1, source_[at]));
    return close + 1;
  }

  // In `#include <a//b.h>` the slashes start no comment.
  std::size_t after_header_name(std::size_t at) const {
    const std::string_view line = source_.substr(at + 1, source_.find('\n', at) - at - 1);
    const std::string_view rest = trim(line);
    const bool angled = rest.starts_with("include") && trim(rest.substr(7)).starts_with('<');
    return at + 1 + (angled && contains(line, ">") ? line.find('>') : 0);
  }

  // Taking words whole tells 1'000 from a character, and R"(...)" from a plain string.
  std::size_t after_word(std::size_t at) {
    std::size_t end = at;
    const bool is_number = is_digit(source_[at]);
    while (end < source_.size() &&
           (is_word_character(source_[end]) || (is_number && source_[end] == '\''))) {
      ++end;
    }
    const std::string_view word = source_.substr(at, end - at);
    const bool is_raw_prefix = is_one_of(word, {"R", "LR", "uR", "UR", "u8R"});
    const std::size_t open =
        is_raw_prefix && source_.substr(end, 1) == "\"" ? source_.find('(', end) : not_found;
    if (open == not_found) return end;
    const std::string closer = ")" + std::string(source_.substr(end + 1, open - end - 1)) + '"';
    return blank(end + 1, past(closer, open) - 1) + 1;
  }

  std::size_t blank(std::size_t from, std::size_t to) { return fill(from, to, for_others_); }

  std::size_t fill(std::size_t from, std::size_t to, char with) {
    masked_.replace(from, to - from, to - from, with);
    return to;
  }

  std::string_view source_;
  std::string masked_;
  char for_comments_;
  char for_others_;
};

// The masked text, with the quoted parts put back.
std::string with_strings(std::string_view masked, std::string_view source) {
  std::string text(masked);
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (masked[i] == '"') in_string = !in_string;
    if (in_string) text[i] = source[i];
  }
  return text;
}

}  // namespace

std::string mask_non_code(std::string_view source, char for_literals) {
  return Masker(source, ' ', for_literals).mask();
}

std::string without_comments(std::string_view source) {
  const std::string masked = Masker(source, '\0', ' ').mask();
  std::string text;
  for (std::size_t i = 0; i < source.size(); ++i) {
    if (masked[i] != '\0') text += source[i];
    if (masked[i] == '\0' && (i == 0 || masked[i - 1] != '\0')) text += ' ';
  }
  return text;
}

std::vector<Directive> find_directives(std::string_view source) {
  const std::string masked = mask_non_code(source);
  const auto offset = [&](std::string_view part) -> std::size_t {
    return part.data() - masked.data();
  };
  std::vector<Directive> directives;
  std::size_t line_number = 1;
  std::size_t counted_to = 0;
  for (const std::string_view untrimmed : split_lines(masked)) {
    const std::string_view line = trim(untrimmed);
    if (!line.starts_with('#')) continue;
    line_number += std::ranges::count(source.substr(counted_to, offset(line) - counted_to), '\n');
    counted_to = offset(line);
    const std::string_view rest = trim(line.substr(1));
    const std::string name(rest.begin(), std::ranges::find_if_not(rest, is_word_character));
    const std::string_view argument = trim(rest.substr(name.size()));
    directives.push_back({name, with_strings(argument, source.substr(offset(argument))),
                          offset(line), offset(line) + line.size(), line_number});
  }
  return directives;
}

}  // namespace judge
