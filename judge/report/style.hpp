#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "model/verdict.hpp"

namespace judge {

enum class Colour { none, bold = 1, faint = 2, reversed = 7, red = 31, green = 32, yellow = 33 };

constexpr Colour colour_of(Verdict verdict) {
  if (verdict == Verdict::RAN) return Colour::yellow;
  return verdict == Verdict::AC ? Colour::green : Colour::red;
}

// What the screen can show. Colour only ever repeats what the text says.
struct Screen {
  bool colour = false;
  std::size_t width = 120;
  std::size_t height = 120;

  std::string paint(Colour with, std::string_view text) const {
    if (!colour || with == Colour::none) return std::string(text);
    return "\033[" + std::to_string(static_cast<int>(with)) + 'm' + std::string(text) + "\033[0m";
  }

  std::string badge(Verdict verdict) const { return paint(colour_of(verdict), name_of(verdict)); }
};

}  // namespace judge
