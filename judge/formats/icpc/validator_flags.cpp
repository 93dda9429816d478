#include "formats/icpc/validator_flags.hpp"

#include <fmt/core.h>

#include "base/error.hpp"

namespace judge {

Comparison parse_validator_flags(const Words& flags, bool modern, const std::string& place) {
  Comparison comparison{.case_sensitive = false};
  for (std::size_t i = 0; i < flags.size(); ++i) {
    const std::string& flag = flags[i];
    const auto set = [&](std::optional<long double>& tolerance) {
      if (modern && tolerance) {
        throw Error(fmt::format("{}: {} repeats a tolerance that is already set", place, flag));
      }
      tolerance = parse_float(i < flags.size() ? flags[i] : "");
      if (tolerance.value_or(-1) < 0) {
        throw Error(fmt::format("{}: {} needs a number after it", place, flag));
      }
    };
    if (flag == "case_sensitive") {
      comparison.case_sensitive = true;
    } else if (flag == "space_change_sensitive") {
      comparison.spacing = Comparison::Spacing::same;
    } else if (flag == "float_tolerance" || flag == "float_absolute_tolerance" ||
               flag == "float_relative_tolerance") {
      ++i;
      if (!contains(flag, "relative")) set(comparison.absolute_tolerance);
      if (!contains(flag, "absolute")) set(comparison.relative_tolerance);
    } else {
      throw Error(fmt::format("{}: the default output validator has no flag '{}'", place, flag));
    }
  }
  return comparison;
}

}  // namespace judge
