#include "report/markup.hpp"

#include "base/printable.hpp"

namespace judge {

std::string escape_markup(std::string_view text) {
  std::string escaped;
  // XML has no way to write most control characters, so they are spelled out first.
  for (const char c : printable_lines(text)) {
    const bool special = c == '&' || c == '<' || c == '>' || c == '"' || c == '\'';
    escaped += special ? "&#" + std::to_string(c) + ';' : std::string(1, c);
  }
  return escaped;
}

}  // namespace judge
