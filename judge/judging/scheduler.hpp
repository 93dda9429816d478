#pragma once

#include <functional>
#include <span>

#include "judging/case_judge.hpp"
#include "judging/context.hpp"

namespace judge {

struct RunPlan {
  std::span<const CaseRef> cases;
  bool fail_fast = false;
  std::function<void(const CaseResult&)> on_result{};  // Called in the order of the cases.
  bool stops_at_timeout = false;
  bool accepts_missing_cases = false;  // As when the user has named the cases.
  KeptOutputs* outputs = nullptr;      // If set, it gets each output.
  std::string purpose{};               // Starts the progress line.
};

// Judges the cases in parallel. A time-out that the load may have caused is run again, alone.
std::vector<CaseResult> judge_cases(Context& context, const CaseJudge& case_judge,
                                    const Program& solution, const RunPlan& plan);

}  // namespace judge
