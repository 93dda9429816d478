#pragma once

#include <span>

#include "model/group.hpp"
#include "model/result.hpp"

namespace judge {

// The verdict is JE if any is, else that of the first failure in `results`, else RAN if any is or
// nothing was judged, else AC. There is a score if any case has one.
GroupResult grade(const Group& group, std::span<const CaseResult> results);

}  // namespace judge
