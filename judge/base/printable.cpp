#include "base/printable.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <utility>

namespace judge {
namespace {

using CodeRange = std::pair<char32_t, char32_t>;

constexpr auto invisible_codes = std::to_array<CodeRange>({{0x80, 0xA0},
                                                           {0xAD, 0xAD},
                                                           {0x61C, 0x61C},
                                                           {0x2000, 0x200F},
                                                           {0x2028, 0x202F},
                                                           {0x205F, 0x206F},
                                                           {0x3000, 0x3000},
                                                           {0xFEFF, 0xFEFF},
                                                           {0xFFFE, 0xFFFF}});

constexpr auto wide_codes = std::to_array<CodeRange>({{0x1100, 0x115F},
                                                      {0x2E80, 0xA4CF},
                                                      {0xAC00, 0xD7A3},
                                                      {0xF900, 0xFAFF},
                                                      {0xFF01, 0xFF60},
                                                      {0x1F300, 0x1FAFF},
                                                      {0x20000, 0x3FFFD}});

bool is_among(char32_t code, const auto& ranges) {
  return std::ranges::any_of(
      ranges, [&](const CodeRange& range) { return code >= range.first && code <= range.second; });
}

std::optional<char32_t> decode_utf8(std::string_view text, std::size_t length) {
  if (length == 0 || text.size() < length) return std::nullopt;
  char32_t code = static_cast<unsigned char>(text[0]) & 0x7F >> length;
  for (const char byte : text.substr(1, length - 1)) {
    if ((byte & 0xC0) != 0x80) return std::nullopt;
    code = code << 6 | (byte & 0x3F);
  }
  constexpr std::array<char32_t, 5> smallest{0, 0, 0x80, 0x800, 0x10000};
  const bool surrogate = code >= 0xD800 && code <= 0xDFFF;
  if (code < smallest.at(length) || code > 0x10FFFF || surrogate) return std::nullopt;
  return code;
}

std::size_t utf8_length(unsigned char lead) {
  if (lead < 0xC0 || lead >= 0xF8) return 0;
  if (lead < 0xE0) return 2;
  return lead < 0xF0 ? 3 : 4;
}

std::string escape_except(std::string_view text, std::string_view kept) {
  std::string shown;
  while (!text.empty()) {
    const Glyph glyph =
        kept.find(text[0]) == std::string_view::npos ? first_glyph(text) : Glyph{{text[0]}, 1, 1};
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
  const std::size_t length = utf8_length(lead);
  const std::optional<char32_t> code = decode_utf8(text, length);
  if (!code) return {fmt::format("\\x{:02X}", lead), 1, 4};
  if (is_among(*code, invisible_codes)) {
    return {fmt::format("\\u{:04X}", std::uint32_t{*code}), length, 6};
  }
  return {std::string(text.substr(0, length)), length, is_among(*code, wide_codes) ? 2U : 1U};
}

std::string printable(std::string_view text) {
  return escape_except(text, "");
}

std::string printable_lines(std::string_view text) {
  return escape_except(text, "\n\t");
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
  std::string line;
  for (std::size_t used = 0; !text.empty();) {
    const Glyph glyph = first_glyph(text);
    if ((used += glyph.columns) >= width) break;
    line += glyph.shown;
    text.remove_prefix(glyph.bytes);
  }
  return line;
}

}  // namespace judge
