#pragma once

#include <functional>
#include <span>

#include "judging/case_judge.hpp"
#include "judging/context.hpp"
#include "model/limits.hpp"
#include "model/problem.hpp"
#include "model/result.hpp"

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

// The problem's own limits, else the defaults. A package that states no time limit gets one from
// its submissions' times, which is remembered until anything that they depend on changes.
Limits limits_of(Context& context, const Problem& problem);

// Builds the program in a package's graders/, which reads a "VERDICT SCORE" line for each part of a
// group and prints one for the whole. The result is empty if the problem has none.
GroupScorer build_group_scorer(Context& context, const Problem& problem);

}  // namespace judge
