#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/result.hpp"
#include "model/strength.hpp"

namespace judge {

// What one submission says about the time limit.
struct TimeBound {
  double ms = 0;             // Its slowest run on the cases that count.
  bool was_stopped = false;  // It would have taken longer.
};

// One submission of a package, held against its folder's verdict.
struct SubmissionCheck {
  enum class Outcome { as_expected, missed, skipped };

  std::string name;
  Outcome outcome = Outcome::skipped;
  std::string reason;  // Why it missed, or was skipped.
  std::optional<RunResult> run;
  bool is_accepted = false;  // It is meant to pass.
  std::optional<TimeBound> lower_bound{};
  std::optional<TimeBound> upper_bound{};
};

struct InputCheck {
  std::size_t validated = 0;
  Words faults;
  std::size_t self_tests = 0;  // Files that the validators and checkers had to accept or reject.
  Words warnings{};            // They leave the status alone.
};

// All that `judge verify` found in one package.
struct Verification {
  enum class Status { ok, partial, submission_failed, package_at_fault };

  std::string problem;
  InputCheck inputs;
  std::vector<SubmissionCheck> submissions;
  Words faults;  // Of the package as a whole.
  Limits limits{};
  double accepted_margin = 1;
  double too_slow_margin = 1;
  Words gaps;  // What could not be checked.
  std::optional<Strength> strength{};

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
