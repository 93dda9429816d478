#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/test_case.hpp"

namespace judge {

struct Difference {
  std::string message;
  bool is_of_inner_order = false;  // They would match if the inner lists could be in any order.
};

// For a function's result and its answer, as JSON. Unless the comparison has a tolerance, fractions
// may be off by 1e-5.
std::optional<Difference> compare_values(std::string_view answer, std::string_view output,
                                         const Comparison& comparison);

// For a program's output whose lines may be in any order, or its tokens if the answer is one line.
std::optional<Difference> compare_unordered(std::string_view answer, std::string_view output,
                                            const Comparison& comparison);

// The one value that the text holds, as JSON. Several are a tuple. It is an error if there is none.
std::string result_in(std::string_view text);

}  // namespace judge
