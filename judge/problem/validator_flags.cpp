#include "problem/validator_flags.hpp"

#include <fmt/core.h>

#include <cmath>
#include <cstdlib>

#include "core/error.hpp"

namespace judge {
namespace {

std::optional<long double> parse_tolerance(const std::string& text) {
  char* end = nullptr;
  const long double value = std::strtold(text.c_str(), &end);
  if (text.empty() || *end != '\0' || !std::isfinite(value) || value < 0) return std::nullopt;
  return value;
}

}  // namespace

Comparison parse_validator_flags(const Words& flags, bool modern, const std::string& place) {
  Comparison comparison{.case_sensitive = false};
  for (std::size_t i = 0; i < flags.size(); ++i) {
    const std::string& flag = flags[i];
    const bool absolute = flag == "float_tolerance" || flag == "float_absolute_tolerance";
    const bool relative = flag == "float_tolerance" || flag == "float_relative_tolerance";
    if (flag == "case_sensitive") {
      comparison.case_sensitive = true;
    } else if (flag == "space_change_sensitive") {
      comparison.spacing = Comparison::Spacing::same;
    } else if (absolute || relative) {
      const auto tolerance = ++i < flags.size() ? parse_tolerance(flags[i]) : std::nullopt;
      if (!tolerance) throw Error(fmt::format("{}: {} needs a number after it", place, flag));
      if (modern && ((absolute && comparison.absolute_tolerance) ||
                     (relative && comparison.relative_tolerance))) {
        throw Error(fmt::format("{}: {} repeats a tolerance that is already set", place, flag));
      }
      if (absolute) comparison.absolute_tolerance = tolerance;
      if (relative) comparison.relative_tolerance = tolerance;
    } else {
      throw Error(fmt::format("{}: the default output validator has no flag '{}'", place, flag));
    }
  }
  return comparison;
}

}  // namespace judge
