#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "model/verdict.hpp"

namespace judge {

enum class Colour { bold = 1, faint = 2, reversed = 7, red = 31, green = 32, yellow = 33 };

// What the screen can show. Colour only ever repeats what the text says.
struct Screen {
  bool colour = false;
  std::size_t width = 120;
  std::size_t height = 120;

  std::string paint(Colour with, std::string_view text) const {
    if (!colour) return std::string(text);
    return "\033[" + std::to_string(static_cast<int>(with)) + 'm' + std::string(text) + "\033[0m";
  }

  std::string badge(Verdict verdict) const {
    if (verdict == Verdict::RAN) return paint(Colour::yellow, name_of(verdict));
    return paint(verdict == Verdict::AC ? Colour::green : Colour::red, name_of(verdict));
  }
};

}  // namespace judge
