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

// All that `judge verify` found in one package.
struct Verification {
  enum class Status { ok, partial, submission_failed, package_at_fault };

  std::string problem;
  InputCheck inputs;
  std::vector<SubmissionCheck> submissions;
  Words faults;  // Of the package as a whole.
  Words gaps;    // What could not be checked.

  Status status() const;
  std::size_t count(SubmissionCheck::Outcome outcome) const;
  // Those of the inputs and of the whole, a line each.
  std::string all_faults() const;
};

// One line of `judge doctor`.
struct Finding {
  enum class State { works, absent, broken };

  std::string subject;
  State state;
  std::string detail;
};

}  // namespace judge
