#include "compare/numbers.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "core/text.hpp"

namespace judge {

std::optional<long double> parse_float(const std::string& token) {
  std::size_t at = 0;
  const auto accept = [&](std::string_view choices) {
    const bool found = at < token.size() && choices.find(token[at]) != std::string_view::npos;
    at += found ? 1 : 0;
    return found;
  };
  const auto accept_digits = [&] {
    const std::size_t start = at;
    while (at < token.size() && is_digit(token[at])) ++at;
    return at > start;
  };
  accept("+-");
  const bool has_whole_part = accept_digits();
  const bool has_fraction = accept(".") && accept_digits();
  if (!has_whole_part && !has_fraction) return std::nullopt;
  if (accept("eE")) {
    accept("+-");
    if (!accept_digits()) return std::nullopt;
  }
  if (at != token.size()) return std::nullopt;
  const long double value = std::strtold(token.c_str(), nullptr);
  return std::isfinite(value) ? std::optional(value) : std::nullopt;
}

bool within_tolerance(long double answer, long double output, const Comparison& comparison) {
  const long double allowed =
      std::max(comparison.absolute_tolerance.value_or(0),
               comparison.relative_tolerance.value_or(0) * std::abs(answer));
  // Decimals are rounded as they are read, which must not fail an error of exactly the tolerance.
  const long double rounding =
      std::numeric_limits<long double>::epsilon() * (std::abs(answer) + std::abs(output));
  return std::abs(output - answer) <= allowed + std::min(rounding, allowed);
}

}  // namespace judge
