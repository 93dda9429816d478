#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace judge {

// One character, or one byte that is no UTF-8, in a form that is safe and visible anywhere.
struct Glyph {
  std::string shown;
  std::size_t bytes;    // Of the original text.
  std::size_t columns;  // In a terminal.
};

// The text must not be empty.
// Controls, invisible characters and broken UTF-8 become escapes such as \r, \u200B and \xFF.
Glyph first_glyph(std::string_view text);

std::string printable(std::string_view text);

// The same, but line ends and tabs stay.
std::string printable_lines(std::string_view text);

// The same, escaped for HTML or XML. XML has no way to write most control characters.
std::string printable_markup(std::string_view text);

// How wide its printable form is in a terminal.
std::size_t columns_of(std::string_view text);

// Printable, and cut so that it is narrower than `width`.
std::string fitted(std::string_view text, std::size_t width);

}  // namespace judge
