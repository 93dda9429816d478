#include "base/printable.hpp"

#include <fmt/core.h>
#include <utf8proc.h>

#include <cstdint>

#include "base/text.hpp"

namespace judge {
namespace {

// Controls, formatting marks, spaces other than ASCII's, and codes that stand for no character.
bool is_invisible(utf8proc_int32_t code) {
  return is_one_of(utf8proc_category_string(code), {"Cc", "Cf", "Zs", "Zl", "Zp", "Cn"});
}

// Escapes all but the `kept` characters, and stops before the text gets `width` columns wide.
std::string escape_except(std::string_view text, std::string_view kept,
                          std::size_t width = SIZE_MAX) {
  std::string shown;
  for (std::size_t used = 0; !text.empty();) {
    const Glyph glyph =
        contains(kept, text.substr(0, 1)) ? Glyph{{text[0]}, 1, 1} : first_glyph(text);
    if ((used += glyph.columns) >= width) break;
    shown += glyph.shown;
    text.remove_prefix(glyph.bytes);
  }
  return shown;
}

}  // namespace

Glyph first_glyph(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  if (lead >= ' ' && lead <= '~') return {{text[0]}, 1, 1};
  if (lead == '\n') return {"\\n", 1, 2};
  if (lead == '\r') return {"\\r", 1, 2};
  if (lead == '\t') return {"\\t", 1, 2};
  utf8proc_int32_t code = 0;
  const utf8proc_ssize_t length = utf8proc_iterate(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
  if (length < 2) return {fmt::format("\\x{:02X}", lead), 1, 4};
  const std::size_t bytes = length;
  if (!is_invisible(code)) {
    return {std::string(text.substr(0, bytes)), bytes,
            static_cast<std::size_t>(utf8proc_charwidth(code))};
  }
  if (code > 0xFFFF) return {fmt::format("\\U{:08X}", code), bytes, 10};
  return {fmt::format("\\u{:04X}", code), bytes, 6};
}

std::string printable(std::string_view text) {
  return escape_except(text, "");
}

std::string printable_lines(std::string_view text) {
  return escape_except(text, "\n\t");
}

std::string printable_markup(std::string_view text) {
  return escape_markup(printable_lines(text));
}

std::size_t columns_of(std::string_view text) {
  std::size_t columns = 0;
  while (!text.empty()) {
    const Glyph glyph = first_glyph(text);
    columns += glyph.columns;
    text.remove_prefix(glyph.bytes);
  }
  return columns;
}

std::string fitted(std::string_view text, std::size_t width) {
  return escape_except(text, "", width);
}

}  // namespace judge
