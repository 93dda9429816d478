#pragma once

#include <string>

#include "model/test_case.hpp"

namespace judge {

// The default output validator's flags. The modern format forbids giving a tolerance twice.
// `place` starts any error message.
Comparison parse_validator_flags(const Words& flags, bool modern, const std::string& place);

}  // namespace judge
