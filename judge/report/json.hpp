#pragma once

#include <string>
#include <vector>

#include "core/result.hpp"

namespace judge {

std::string runs_as_json(const std::vector<RunResult>& runs);

}  // namespace judge
