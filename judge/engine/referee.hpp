#pragma once

#include <optional>
#include <vector>

#include "core/problem.hpp"
#include "core/result.hpp"
#include "engine/crew.hpp"
#include "process/input_file.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {

// For which verdicts a result is to carry its evidence, which takes time and memory.
struct Wanted {
  bool for_failure = true;
  bool for_others = true;
};

constexpr Wanted no_evidence{false, false};

// The one way from a case to its verdict: run, look for a fault, compare or check.
class Referee {
 public:
  // Builds the problem's checkers or its interactor.
  Referee(Toolchain& toolchain, const Problem& problem, const Limits& limits);

  const Limits& limits() const { return limits_; }
  bool is_interactive() const { return interactor_.has_value(); }

  // Whatever goes wrong on the judge's side makes a JE.
  CaseResult judge(Worker& worker, const Program& solution, const CaseRef& test,
                   Wanted wanted = {}) const;

 private:
  // A checker or an interactor.
  struct Checker {
    Command command;
    Protocol protocol;
    Limits limits;
  };
  class CaseRun;

  Limits limits_;
  std::vector<Checker> checkers_;
  std::optional<Checker> interactor_;
};

// Inputs are tidied unless blanks count, where a CR or a byte order mark may be meant.
InputFile open_input(const std::string& file, const CaseSettings& settings);

}  // namespace judge
