#pragma once

#include "search/worst/worst.hpp"

namespace judge {

// The search looks only at the cost, so this judges the output on the input that it has found, and
// puts a rejection into its result. Returns the reference's answer, if that gives one in time.
std::optional<std::string> rule_on_worst(Context& context, const InputTester& tester,
                                         FoundWorst& found, double answer_seconds);

}  // namespace judge
