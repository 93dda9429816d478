#pragma once

#include <functional>
#include <string>

#include "workspace/open_problem.hpp"

namespace judge {

// A solution as the one file that an online judge gets.
struct Outgoing {
  fs::path file;
  std::string text;
  std::string language;
  Words extensions;  // All that the language has.
  std::string entry_point;
  std::function<Build()> build;  // Builds that file as the problem asks.
};

Outgoing make_outgoing(const OpenProblem& open, const fs::path& solution,
                       const BuildOptions& options, bool strips);

// The gate judges what will be sent, and not its source, on all the local cases. It is an error if
// they cannot show it to be right. `judge` makes the run, so that the caller can show it.
Verdict judge_outgoing(const OpenProblem& open, const Outgoing& outgoing,
                       const std::function<RunResult(const Build&, const RunPlan&)>& judge);

}  // namespace judge
