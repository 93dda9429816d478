#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "model/result.hpp"

namespace judge {

// A pattern is a case's name, or a glob on names or on their folders. One that finds nothing
// that way is tried on the last part of each name. No pattern keeps every case.
std::vector<CaseRef> matching_cases(const std::vector<CaseRef>& cases, const Words& patterns);
Words unmatched_patterns(const std::vector<CaseRef>& cases, const Words& patterns);

// Lower is easier to work by hand: samples come first, and then short inputs.
using Simplicity = std::pair<bool, std::uintmax_t>;
Simplicity simplicity_of(const TestCase& test);
std::vector<CaseRef> simplest_first(const std::vector<CaseRef>& cases);

// The simplest of the failures that the solution is to blame for; null if there is none.
const CaseResult* smallest_failure(std::span<const CaseResult> results);

}  // namespace judge
