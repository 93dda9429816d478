#include "report/side_by_side.hpp"

#include <algorithm>
#include <span>

namespace judge {
namespace {

constexpr std::size_t panel_gap = 3;

std::size_t width_of(const Panel::Row& row) {
  std::size_t width = 0;
  for (const Panel::Cell& cell : row) width += cell.glyph.columns;
  return width;
}

std::size_t width_of(const Panel& panel) {
  std::size_t width = panel.title.size();
  for (const Panel::Row& row : panel.rows) width = std::max(width, width_of(row));
  return width + panel_gap;
}

std::size_t width_of(std::span<const Panel> panels) {
  std::size_t width = 0;
  for (const Panel& panel : panels) width += width_of(panel);
  return width - panel_gap;
}

std::string finished_line(std::string line) {
  line.erase(line.find_last_not_of(' ') + 1);
  return line + '\n';
}

std::string draw_row(std::span<const Panel> panels, std::size_t index, const Screen& screen,
                     std::size_t indent) {
  std::string text(indent, ' ');
  std::string marks = text;
  const Panel::Row none;
  for (const Panel& panel : panels) {
    const Panel::Row& row = index < panel.rows.size() ? panel.rows[index] : none;
    for (const auto& [glyph, marked] : row) {
      text += marked ? screen.paint(Colour::reversed, glyph.shown) : glyph.shown;
      marks.append(glyph.columns, marked && &panel == &panels.back() ? '^' : ' ');
    }
    text.append(width_of(panel) - width_of(row), ' ');
    marks.append(width_of(panel) - width_of(row), ' ');
  }
  marks.erase(marks.find_last_not_of(' ') + 1);
  return finished_line(text) + (marks.empty() ? "" : screen.paint(Colour::red, marks) + '\n');
}

std::string draw_band(std::span<const Panel> panels, const Screen& screen, std::size_t indent) {
  std::string titles(indent, ' ');
  std::size_t height = 0;
  for (const Panel& panel : panels) {
    titles += screen.paint(Colour::faint, panel.title) +
              std::string(width_of(panel) - panel.title.size(), ' ');
    height = std::max(height, panel.rows.size());
  }
  std::string text = finished_line(titles);
  for (std::size_t row = 0; row < height; ++row) text += draw_row(panels, row, screen, indent);
  return text;
}

}  // namespace

// The input is the first to get a band of its own, so that expected and got stay together.
std::string side_by_side(const std::vector<Panel>& panels, const Screen& screen,
                         std::size_t indent) {
  std::string text;
  for (std::span<const Panel> rest = panels; !rest.empty();) {
    const std::size_t count = indent + width_of(rest) <= screen.width ? rest.size() : 1;
    text += draw_band(rest.first(count), screen, indent);
    rest = rest.subspan(count);
  }
  return text;
}

}  // namespace judge
