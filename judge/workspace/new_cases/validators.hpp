#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "judging/context.hpp"
#include "model/problem.hpp"

namespace judge {

// The programs that say whether an input or an answer obeys the problem's constraints.
class Validators {
 public:
  // A package's validator that cannot be built here is noted and skipped.
  Validators(Context& context, const std::vector<ProgramSpec>& specs);

  bool empty() const { return validators_.empty(); }
  std::size_t size() const { return validators_.size(); }

  // Why the input is invalid under the case's settings, if it is.
  std::optional<std::string> objection(Worker& worker, const std::string& input,
                                       const TestCase& test) const;
  // The same from answer validators, about the case's answer.
  std::optional<std::string> answer_objection(Worker& worker, const TestCase& test) const;

 private:
  std::vector<std::pair<ProgramSpec, Program>> validators_;
};

}  // namespace judge
