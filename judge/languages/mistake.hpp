#pragma once

#include <array>
#include <optional>
#include <string>

namespace judge {

// A small, believable change to a source. A program with one is a *mutant*.
struct Mistake {
  // python/mistakes.py has these numbers too.
  enum class Kind {
    comparison,
    constant,
    narrow,
    initial,
    dropped,
    remainder,
    extremum,
    size,
    condition
  };

  // Of bytes; the end is past the last.
  struct Span {
    std::size_t begin;
    std::size_t end;
  };

  Kind kind;
  Span place;
  std::string replacement;
  // The expression around it, or the statement that it drops, if a running program can choose
  // between the right and the wrong one. Any other mistake needs a build of its own.
  std::optional<Span> switched{};
  std::vector<Span> removed{};  // What must go with it for it to be believable, as the ll of %lld.
};

constexpr std::array<const char*, 9> names_of_mistakes{
    "a comparison off by one", "a constant off by one", "too few bits",
    "a wrong initial value",   "a dropped statement",   "a dropped %",
    "min and max swapped",     "a size too small",      "a dropped condition"};

// A program with switches makes the mistake whose place in the list is this variable, from 1.
constexpr const char* mistake_variable = "JUDGE_MISTAKE";
// The compiler's errors about a mistake are on this line plus its place, from 0.
constexpr std::size_t line_of_first_switch = 1'000'000;

}  // namespace judge
