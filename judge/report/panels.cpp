#include "report/panels.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <span>

#include "base/text.hpp"

namespace judge {
namespace {

// The places to mark in an excerpt: each is a row, and a byte in that row.
using Marks = std::set<std::pair<std::size_t, std::size_t>>;

std::pair<std::size_t, std::size_t> place_in(const Excerpt& excerpt, Position position) {
  return {position.line - excerpt.start.line, position.column - excerpt.start.column};
}

std::string_view without_line_end(std::string_view text) {
  return text.substr(0, text.size() - (text.ends_with('\r') ? 1 : 0));
}

// Marks the first difference. If every difference counts, it also marks the later ones in rows
// whose blanks line up, as those of two grids do.
Marks marks_on(const Excerpt& ours, Position here, const Excerpt& theirs, Position there,
               bool all_count) {
  const auto [first_row, first_byte] = place_in(ours, here);
  Marks marks{{first_row, first_byte}};
  if (!all_count || here.column != there.column) return marks;
  for (std::size_t row = first_row, other = place_in(theirs, there).first;
       row < ours.lines.size() && other < theirs.lines.size(); ++row, ++other) {
    const std::string_view a = without_line_end(ours.lines[row].text);
    const std::string_view b = without_line_end(theirs.lines[other].text);
    const auto same_spacing = [](char x, char y) { return is_blank(x) == is_blank(y); };
    if (!std::ranges::equal(a, b, same_spacing)) continue;
    for (std::size_t byte = 0; byte < a.size(); ++byte) {
      if (a[byte] != b[byte] && !is_blank(a[byte])) marks.emplace(row, byte);
    }
  }
  return marks;
}

Panel::Row plain_row(std::string_view text) {
  Panel::Row row;
  for (const char c : text) row.push_back({{{c}, 1, 1}});
  return row;
}

Panel::Row row_of(const Excerpt::Line& line, std::size_t index, const Marks& marks) {
  // A CR before the line end is shown only where it is the difference.
  std::string_view text = line.text;
  if (!marks.contains({index, text.size() - 1})) text = without_line_end(text);
  Panel::Row row;
  for (std::size_t byte = 0; byte < text.size(); byte += row.back().glyph.bytes) {
    const Glyph glyph = first_glyph(text.substr(byte));
    const auto mark = marks.lower_bound({index, byte});
    row.push_back({glyph, mark != marks.end() && *mark < std::pair(index, byte + glyph.bytes)});
  }
  if (marks.contains({index, text.size()})) row.push_back({{" ", 0, 1}, true});
  for (const Panel::Cell& dot : plain_row(line.continues ? " ..." : "")) row.push_back(dot);
  return row;
}

Panel panel_of(std::string title, const Excerpt& excerpt, const Marks& marks = {}) {
  const auto [line, column] = excerpt.start;
  if (line > 1) title += fmt::format(" from line {}", line);
  if (column > 1) title += fmt::format("{} column {}", line > 1 ? "," : " from", column);
  Panel panel{std::move(title)};
  for (const Excerpt::Line& text : excerpt.lines) {
    panel.rows.push_back(row_of(text, panel.rows.size(), marks));
  }
  if (excerpt.continues) {
    panel.rows.push_back(plain_row("[more]"));
  } else if (excerpt.lines.empty() && line == 1) {
    panel.rows.push_back(plain_row("[nothing]"));
  } else if (marks.contains({panel.rows.size(), 0})) {
    panel.rows.push_back(row_of({}, panel.rows.size(), marks));
  }
  return panel;
}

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

std::string finished_line(std::string line) {
  line.erase(line.find_last_not_of(' ') + 1);
  return line + '\n';
}

std::string draw_row(std::span<const Panel> panels, std::size_t index, const Screen& screen) {
  std::string text(detail_indent, ' ');
  std::string marks = text;
  const Panel::Row none;
  for (const Panel& panel : panels) {
    const Panel::Row& row = index < panel.rows.size() ? panel.rows[index] : none;
    for (const auto& [glyph, marked] : row) {
      text += marked ? screen.paint(Colour::reversed, glyph.shown) : glyph.shown;
      const bool has_caret = marked && &panel == &panels.back();
      // A combining accent has no column of its own, so its caret goes under the letter.
      if (has_caret && glyph.columns == 0 && !marks.empty()) marks.back() = '^';
      marks.append(glyph.columns, has_caret ? '^' : ' ');
    }
    text.append(width_of(panel) - width_of(row), ' ');
    marks.append(width_of(panel) - width_of(row), ' ');
  }
  marks.erase(marks.find_last_not_of(' ') + 1);
  return finished_line(text) + (marks.empty() ? "" : screen.paint(Colour::red, marks) + '\n');
}

std::string draw_band(std::span<const Panel> panels, const Screen& screen) {
  std::string titles(detail_indent, ' ');
  std::size_t height = 0;
  for (const Panel& panel : panels) {
    titles += screen.paint(Colour::faint, panel.title) +
              std::string(width_of(panel) - panel.title.size(), ' ');
    height = std::max(height, panel.rows.size());
  }
  std::string text = finished_line(titles);
  for (std::size_t row = 0; row < height; ++row) text += draw_row(panels, row, screen);
  return text;
}

}  // namespace

std::vector<Panel> panels_of(const Evidence& evidence) {
  std::vector<Panel> panels;
  if (evidence.input.lines.empty() && !evidence.output) return panels;
  panels.push_back(panel_of("input", evidence.input));
  Marks on_expected;
  Marks on_output;
  if (evidence.mismatch && evidence.expected && evidence.output) {
    const Position in_answer = evidence.mismatch->in_answer;
    const Position in_output = evidence.mismatch->in_output;
    const bool all_count = evidence.every_difference_counts;
    on_expected = marks_on(*evidence.expected, in_answer, *evidence.output, in_output, all_count);
    on_output = marks_on(*evidence.output, in_output, *evidence.expected, in_answer, all_count);
  }
  if (evidence.expected) panels.push_back(panel_of("expected", *evidence.expected, on_expected));
  if (evidence.output) panels.push_back(panel_of("got", *evidence.output, on_output));
  return panels;
}

// Where the screen is too narrow, the input moves above the others, so that expected and got stay
// together for as long as they fit.
std::string side_by_side(const std::vector<Panel>& panels, const Screen& screen) {
  std::string text;
  for (std::span<const Panel> rest = panels; !rest.empty();) {
    std::size_t width = detail_indent;
    for (const Panel& panel : rest) width += width_of(panel);
    const std::size_t count = width - panel_gap <= screen.width ? rest.size() : 1;
    text += draw_band(rest.first(count), screen);
    rest = rest.subspan(count);
  }
  return text;
}

}  // namespace judge
