#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/workshop.hpp"
#include "problem/problem.hpp"

namespace judge {

// The programs that say whether an input obeys the problem's constraints.
class Validators {
 public:
  // The package's own, which accept with 42. One that cannot be built here is noted and skipped.
  Validators(Workshop& workshop, const Problem& problem);

  // One from the command line, which may accept with 0 as well.
  Validators(Workshop& workshop, const fs::path& source);

  bool empty() const { return validators_.empty(); }

  // Why the input is invalid, if it is.
  std::optional<std::string> objection(Worker& worker, const std::string& input,
                                       const CaseSettings& settings) const;

 private:
  struct Validator {
    fs::path source;
    Program program;
  };

  std::vector<Validator> validators_;
  bool zero_accepts_ = false;
};

}  // namespace judge
