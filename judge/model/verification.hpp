#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/result.hpp"

namespace judge {

// One submission of a package, held against its folder's verdict.
struct SubmissionCheck {
  enum class Outcome { as_expected, missed, skipped };

  std::string name;
  Outcome outcome = Outcome::skipped;
  std::string reason;  // Why it missed, or was skipped.
  std::optional<RunResult> run;
  bool is_accepted = false;  // It is meant to pass.
};

struct InputCheck {
  std::size_t validated = 0;
  std::vector<std::string> faults;
};

// One line of `judge doctor`.
struct Finding {
  enum class State { works, absent, broken };

  std::string subject;
  State state;
  std::string detail;
};

}  // namespace judge
