#pragma once

#include <optional>
#include <string>

#include "core/test_case.hpp"

namespace judge {

// The ICPC grammar: a sign, digits with a point, an exponent. So inf, nan and hex are words.
std::optional<long double> parse_float(const std::string& token);

bool within_tolerance(long double answer, long double output, const Comparison& comparison);

}  // namespace judge
