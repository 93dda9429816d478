#pragma once

#include <optional>
#include <string>

#include "core/problem.hpp"
#include "engine/referee.hpp"
#include "engine/test_run.hpp"
#include "engine/workshop.hpp"

namespace judge {

struct Solution {
  std::string label;
  Build build;
};

// A problem that is ready to judge. Its limits are inferred, and its checkers built, on first use.
class OpenProblem {
 public:
  OpenProblem(Workshop& workshop, Problem problem)
      : workshop_(workshop), problem_(std::move(problem)) {}

  Workshop& workshop() const { return workshop_; }
  const Problem& problem() const { return problem_; }
  const Limits& limits();
  const Referee& referee();

  // An error that says where the judge looked, if there is no case.
  void require_cases() const;

  RunResult judge(const Solution& solution, const RunPlan& plan);

 private:
  Workshop& workshop_;
  Problem problem_;
  std::optional<Limits> limits_;
  std::optional<Referee> referee_;
};

}  // namespace judge
