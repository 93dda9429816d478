#pragma once

#include <optional>

#include "search/input_tester.hpp"

namespace judge {

struct KnownCases {
  std::size_t passed = 0;
  std::optional<CaseResult> failure{};
};

// Runs the problem's own cases before a search invents any, the simplest first and for about
// `seconds`. It is an error if the reference gets one wrong, since the search would then call right
// answers wrong, or find two wrong programs in agreement.
KnownCases run_known_cases(OpenProblem& open, const InputTester& tester, double seconds);

}  // namespace judge
