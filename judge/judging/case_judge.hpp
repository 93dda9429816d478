#pragma once

#include <optional>
#include <vector>

#include "execution/input_file.hpp"
#include "execution/worker_pool.hpp"
#include "model/problem.hpp"
#include "model/result.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {

// Which results get evidence. Gathering it takes time and memory.
struct EvidencePolicy {
  bool for_failure = true;
  bool for_others = true;
};

constexpr EvidencePolicy no_evidence{false, false};

// The one way from a case to its verdict: run, look for a fault, compare or check.
class CaseJudge {
 public:
  // Builds the problem's checkers or its interactor.
  CaseJudge(Toolchain& toolchain, const Problem& problem, const Limits& limits);

  const Limits& limits() const { return limits_; }
  bool is_interactive() const { return interactor_.has_value(); }

  // Whatever goes wrong on the judge's side makes a JE.
  CaseResult judge(Worker& worker, const Program& solution, const CaseRef& test,
                   EvidencePolicy evidence = {}) const;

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
