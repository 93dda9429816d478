#pragma once

#include <optional>
#include <string>
#include <vector>

#include "judging/context.hpp"
#include "model/problem.hpp"

namespace judge {

// The programs that say whether an input obeys the problem's constraints.
class Validators {
 public:
  // A package's validator that cannot be built here is noted and skipped.
  Validators(Context& context, const Problem& problem);

  bool empty() const { return validators_.empty(); }
  std::size_t size() const { return validators_.size(); }

  // Why the input is invalid, if it is.
  std::optional<std::string> objection(Worker& worker, const std::string& input,
                                       const CaseSettings& settings) const;

 private:
  struct Validator {
    ProgramSpec spec;
    Program program;
  };

  std::vector<Validator> validators_;
};

}  // namespace judge
