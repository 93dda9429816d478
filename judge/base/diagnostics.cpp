#include "base/diagnostics.hpp"

#include <optional>
#include <utility>

namespace judge {
namespace {

std::optional<Diagnostic::Line> located_line(std::string_view row) {
  const std::size_t end = row.find(": ");
  if (end == std::string_view::npos || end == 0 || row[0] == ' ' || !is_digit(row[end - 1])) {
    return std::nullopt;
  }
  const std::string place(row.substr(0, end));
  if (!contains(place, ":")) return std::nullopt;
  const std::string_view rest = row.substr(end + 2);
  for (const std::string kind : {"error", "fatal error", "warning", "note"}) {
    if (rest.starts_with(kind + ": ")) {
      return Diagnostic::Line{place, kind == "fatal error" ? "error" : kind,
                              std::string(rest.substr(kind.size() + 2))};
    }
  }
  return Diagnostic::Line{place, "", std::string(trim(rest))};
}

}  // namespace

std::vector<Diagnostic> parse_diagnostics(std::string_view text) {
  std::vector<Diagnostic> all;
  std::vector<Diagnostic::Line> steps;
  Diagnostic::Line* last = nullptr;
  for (const std::string_view row : split_lines(text)) {
    std::optional<Diagnostic::Line> line = located_line(row);
    if (!line) {
      const bool is_excerpt = row.starts_with(' ') && !trim(row).starts_with("from ") &&
                              !trim(row).starts_with("inlined from ");
      if (is_excerpt && last != nullptr) last->excerpt.emplace_back(row);
      if (!is_excerpt) last = nullptr;
    } else if (line->kind.empty()) {
      last = &steps.emplace_back(std::move(*line));
    } else if (line->kind != "note") {
      last = &all.emplace_back(Diagnostic{std::exchange(steps, {}), std::move(*line)}).line;
    } else {
      steps.clear();
      last = all.empty() ? nullptr : &all.back().notes.emplace_back(std::move(*line));
    }
  }
  // Some other compilers write errors in the same way, but without a column.
  const auto has_column = [](const Diagnostic& diagnostic) {
    return std::ranges::count(diagnostic.line.place, ':') > 1;
  };
  return std::ranges::any_of(all, has_column) ? all : std::vector<Diagnostic>();
}

}  // namespace judge
