#pragma once

#include <string>
#include <vector>

#include "base/printable.hpp"
#include "model/result.hpp"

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

// Those of input, expected and got that the evidence has.
std::vector<Panel> panels_of(const Evidence& evidence);

}  // namespace judge
