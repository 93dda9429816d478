#include <fmt/format.h>

#include <cstdlib>
#include <set>

#include "base/diagnostics.hpp"
#include "base/file_text.hpp"
#include "base/printable.hpp"
#include "report/terminal.hpp"

namespace judge {
namespace {

std::string indented(const std::string& text) {
  std::string block;
  for (const std::string_view line : split_lines(text)) {
    block += (line.empty() ? "" : "  ") + printable_lines(line) + '\n';
  }
  return block;
}

// Without the lists of template arguments, which say what the compiler deduced.
std::string plainer(std::string message) {
  for (const auto& [open, close] : {std::pair{" [with ", ']'}, {" {aka ", '}'}}) {
    for (std::size_t at = 0; (at = message.find(open, at)) != std::string::npos;) {
      message.erase(at, message.find(close, at) - at + 1);
    }
  }
  return shortened(
      replace_all(replace_all(message, "std::__cxx11::basic_string<char>", "std::string"),
                  "std::__cxx11::", "std::"),
      240);
}

// The place in the user's code that an error inside a library comes from.
const Diagnostic::Line& users_line(const Diagnostic& diagnostic) {
  if (!diagnostic.line.is_in_library()) return diagnostic.line;
  for (const auto* lines : {&diagnostic.steps, &diagnostic.notes}) {
    const auto own = std::ranges::find_if_not(*lines, &Diagnostic::Line::is_in_library);
    if (own != lines->end()) return *own;
  }
  return diagnostic.line;
}

std::string excerpt_of(const Diagnostic::Line& line) {
  std::string text;
  for (std::size_t i = 0; i < std::min<std::size_t>(line.excerpt.size(), 2); ++i) {
    text += line.excerpt[i].substr(0, 200) + '\n';
  }
  if (!text.empty()) return text;
  const std::size_t colon = line.place.find(':');
  const std::size_t number = std::strtoul(&line.place[colon + 1], nullptr, 10);
  const std::string source = read_start(line.place.substr(0, colon), max_text_bytes);
  const std::vector<std::string_view> lines = split_lines(source);
  if (number - 1 >= lines.size()) return {};
  return fmt::format("{:5} | {}\n", number, lines[number - 1].substr(0, 200));
}

std::string folded(const Diagnostic& diagnostic) {
  const Diagnostic::Line& line = diagnostic.line;
  const Diagnostic::Line& own = users_line(diagnostic);
  const std::string file = fs::path(line.place.substr(0, line.place.find(':'))).filename();
  const std::string inside = &own == &line ? "" : "in " + file + ": ";
  std::string text = fmt::format("{}: {}: {}{}\n{}", own.place, line.kind, inside,
                                 plainer(line.message), excerpt_of(own));
  int shown = 0;
  for (const Diagnostic::Line& note : diagnostic.notes) {
    const bool adds_something =
        !note.is_in_library() && note.place != own.place && !note.message.starts_with(' ');
    if ((adds_something || contains(note.message, "did you")) && ++shown <= 2) {
      text += note.place + ": note: " + plainer(note.message) + '\n';
    }
  }
  return text;
}

// Other compilers put a blank line between their messages, and may start with warnings.
Words plain_blocks(const std::string& said) {
  Words blocks(1);
  for (const std::string_view line : split_lines(said)) {
    blocks.back() +=
        shortened(line, 300).size() < trim(line).size() ? shortened(line, 300) : std::string(line);
    blocks.back() += '\n';
    if (line.empty()) blocks.emplace_back();
  }
  std::stable_partition(blocks.begin(), blocks.end(),
                        [](const std::string& block) { return !block.starts_with("warning"); });
  return blocks;
}

std::string fitting(const Words& blocks, const Screen& screen, std::size_t rows) {
  std::string text;
  for (std::size_t i = 0; i < blocks.size(); ++i) {
    const std::string block = indented(blocks[i]);
    std::string part;
    for (const std::string_view line : split_lines(block)) {
      const std::size_t needed = 1 + line.size() / screen.width;
      if (needed > rows && i > 0) return text + fmt::format("  and {} more\n", blocks.size() - i);
      if (needed > rows && !part.empty()) return part;
      rows -= std::min(needed, rows);
      part += std::string(line) + '\n';
    }
    text += part;
  }
  return text;
}

}  // namespace

std::string errors_text(const std::string& said, const Screen& screen, bool verbose) {
  if (verbose) return indented(said);
  Words blocks;
  std::set<std::string> lines;
  for (const Diagnostic& diagnostic : parse_diagnostics(said)) {
    if (!diagnostic.is_error()) continue;
    // One mistake often sets off many errors inside a library.
    const std::string& place = users_line(diagnostic).place;
    if (lines.insert(place.substr(0, place.rfind(':'))).second ||
        !diagnostic.line.is_in_library()) {
      blocks.push_back(folded(diagnostic));
    }
  }
  const bool is_folded = !blocks.empty();
  if (!is_folded) blocks = plain_blocks(said);
  // The heading, the verdict, the line of --watch, the cursor and the hint below need a row each.
  std::string text =
      fitting(blocks, screen, screen.height - std::min<std::size_t>(screen.height, 6));
  const bool is_whole =
      is_folded ? split_lines(text).size() + 1 >= split_lines(said).size() && blocks.size() == 1
                : text == indented(said);
  if (is_whole) return text;
  return text + screen.paint(Colour::faint, "  `judge test -v` shows all that the compiler said\n");
}

std::string warnings_text(const std::string& said, const Screen& screen) {
  Words blocks = mapped(parse_diagnostics(said), folded);
  if (blocks.empty() && !trim(said).empty()) blocks = {said};
  return fitting(blocks, screen, screen.height / 3);
}

}  // namespace judge
