// Many mistakes in one source, so that one build serves them all.

#include <fmt/format.h>

#include <map>
#include <utility>

#include "languages/c/c.hpp"

namespace judge {

std::string_view embedded_c_switches();

namespace {

// A precompiled header must come first, and the switches before any code.
std::size_t place_for_switchboard(std::string_view source) {
  const std::string code = mask_non_code(source);
  std::size_t read = 0;
  int conditions = 0;
  for (const Directive& directive : find_directives(source)) {
    if (!trim(code.substr(read, directive.begin - read)).empty()) break;
    read = directive.end;
    conditions += directive.nesting();
    if (conditions == 0 && directive.name == "include") return read;
  }
  return 0;
}

}  // namespace

// An expression E becomes (MAKES(1) ? (E1) : MAKES(2) ? (E2) : (E)).
std::string c_with_switches(std::string_view source, const std::vector<Mistake>& mistakes) {
  struct Insertion {
    std::string ending;  // Of an expression.
    std::string condition;
    std::string choices;
  };
  const auto part = [&](std::size_t begin, std::size_t end) {
    return std::string(source.substr(begin, end - begin));
  };
  std::map<std::size_t, Insertion> insertions;
  insertions[place_for_switchboard(source)].ending = '\n' + std::string(embedded_c_switches());
  for (std::size_t index = 0; index < mistakes.size(); ++index) {
    const auto& [kind, place, replacement, switched, removed] = mistakes[index];
    if (!switched) continue;
    const std::string line = fmt::format("\n#line {}\n", line_of_first_switch + index);
    Insertion& start = insertions[switched->begin];
    if (kind == Mistake::Kind::dropped) {
      start.condition = fmt::format("{}if (JUDGE_MAKES({})) {{}} else ", line, index + 1);
      continue;
    }
    const std::string wrong = without_comments(part(switched->begin, place.begin) + replacement +
                                               ' ' + part(place.end, switched->end));
    start.choices +=
        fmt::format("{}JUDGE_MAKES({}) ? ({}) : ", line, index + 1, replace_all(wrong, "\n", " "));
    insertions[switched->end].ending = "))";
  }
  std::string text;
  std::size_t copied = 0;
  std::size_t line = 1;
  for (const auto& [at, insertion] : insertions) {
    const auto& [ending, condition, choices] = insertion;
    const std::string own = part(std::exchange(copied, at), at);
    line += std::ranges::count(own, '\n');
    text.append(own).append(ending).append(condition);
    text += choices.empty() ? fmt::format("\n#line {}\n", line) : '(' + choices + '(';
  }
  return text + part(copied, source.size());
}

}  // namespace judge
