#pragma once

#include <optional>
#include <string>

#include "model/result.hpp"
#include "model/test_case.hpp"

namespace judge {

// The first place where the output file differs from the answer file. Memory use is constant.
std::optional<Mismatch> compare_files(const std::string& answer, const std::string& output,
                                      const Comparison& comparison);

}  // namespace judge
