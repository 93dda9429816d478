#include <algorithm>

#include "judging/output/byte_stream.hpp"
#include "judging/output/comparer.hpp"

namespace judge {
namespace {

constexpr std::size_t whole_lines = 33;
constexpr std::size_t context_lines = 5;
constexpr std::size_t window_columns = 60;

// Reads past the line's end, and keeps what falls in the window.
Excerpt::Line read_line(ByteStream& stream, std::size_t first_column, std::size_t width) {
  Excerpt::Line line;
  for (bool ended = false; !ended && stream.peek() != ByteStream::end;) {
    const std::string_view ahead = stream.ahead();
    const std::string_view part = ahead.substr(0, ahead.find('\n'));
    const std::size_t column = stream.position().column;
    const std::string_view visible =
        part.substr(std::min(part.size(), first_column - std::min(first_column, column)));
    line.continues = line.continues || line.text.size() + visible.size() > width;
    line.text += visible.substr(0, width - line.text.size());
    ended = part.size() < ahead.size();
    stream.skip(part.size() + (ended ? 1 : 0));
  }
  return line;
}

}  // namespace

Excerpt excerpt_around(const std::string& file, Position position, LineRange range) {
  Excerpt excerpt{.start = {range.first, 1}};
  position.line = std::max(position.line, range.first);
  if (position.line >= range.first + whole_lines) {
    excerpt.start.line = position.line - context_lines;
  }
  if (position.column > window_columns) excerpt.start.column = position.column - window_columns / 3;

  ByteStream stream(file);
  const auto has_more = [&] {
    return stream.peek() != ByteStream::end && stream.position().line <= range.last;
  };
  while (has_more() && stream.position().line < excerpt.start.line) read_line(stream, 1, 0);
  while (has_more() && excerpt.lines.size() < whole_lines) {
    excerpt.lines.push_back(read_line(stream, excerpt.start.column, window_columns));
  }
  if (!has_more() && excerpt.start.line == range.first) return excerpt;

  // A long file gets only the neighbourhood of the position.
  const std::size_t first = position.line - std::min(position.line - range.first, context_lines);
  auto& lines = excerpt.lines;
  lines.erase(lines.begin(), lines.begin() + static_cast<std::ptrdiff_t>(std::min(
                                                 first - excerpt.start.line, lines.size())));
  excerpt.start.line = first;
  excerpt.continues = has_more() || lines.size() > 2 * context_lines + 1;
  lines.resize(std::min(lines.size(), 2 * context_lines + 1));
  return excerpt;
}

}  // namespace judge
