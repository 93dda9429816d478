#pragma once

#include <string>
#include <vector>

#include "base/printable.hpp"
#include "model/result.hpp"
#include "report/style.hpp"

namespace judge {

// An excerpt made ready to draw, on any medium: safe glyphs, with the differing ones marked.
struct Panel {
  struct Cell {
    Glyph glyph;
    bool marked = false;
  };
  using Row = std::vector<Cell>;

  std::string title;
  std::vector<Row> rows;
};

// A panel each for the input, the expected output and the actual one, if the evidence has them.
std::vector<Panel> panels_of(const Evidence& evidence);

// How far a terminal indents the details below a case's line.
constexpr std::size_t detail_indent = 6;

// Draws the panels beside each other as far as the screen allows. The rightmost panel has a ^
// under each marked cell.
std::string side_by_side(const std::vector<Panel>& panels, const Screen& screen);

}  // namespace judge
