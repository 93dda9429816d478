#include "formats/icpc/validator_flags.hpp"

#include <fmt/core.h>

#include "base/error.hpp"
#include "base/text.hpp"

namespace judge {
namespace {

// The tolerances that the flag sets; none if it is no such flag.
std::vector<std::optional<long double>*> tolerances_of(const std::string& flag,
                                                       Comparison& comparison) {
  if (flag == "float_absolute_tolerance") return {&comparison.absolute_tolerance};
  if (flag == "float_relative_tolerance") return {&comparison.relative_tolerance};
  if (flag == "float_tolerance") {
    return {&comparison.absolute_tolerance, &comparison.relative_tolerance};
  }
  return {};
}

}  // namespace

Comparison parse_validator_flags(const Words& flags, bool modern, const std::string& place) {
  Comparison comparison{.case_sensitive = false};
  for (std::size_t i = 0; i < flags.size(); ++i) {
    const std::string& flag = flags[i];
    const auto tolerances = tolerances_of(flag, comparison);
    if (flag == "case_sensitive") {
      comparison.case_sensitive = true;
    } else if (flag == "space_change_sensitive") {
      comparison.spacing = Comparison::Spacing::same;
    } else if (tolerances.empty()) {
      throw Error(fmt::format("{}: the default output validator has no flag '{}'", place, flag));
    } else {
      ++i;
    }
    for (std::optional<long double>* tolerance : tolerances) {
      if (modern && *tolerance) {
        throw Error(fmt::format("{}: {} repeats a tolerance that is already set", place, flag));
      }
      *tolerance = i < flags.size() ? parse_float(flags[i]) : std::nullopt;
      if (tolerance->value_or(-1) < 0) {
        throw Error(fmt::format("{}: {} needs a number after it", place, flag));
      }
    }
  }
  return comparison;
}

}  // namespace judge
