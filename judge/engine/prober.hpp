#pragma once

#include <optional>
#include <string>

#include "engine/helper.hpp"
#include "engine/open_problem.hpp"
#include "engine/validators.hpp"

namespace judge {

// An input on which the solution fails.
struct Counterexample {
  std::string input;
  std::string answer;
  CaseResult result;
};

// Judges a solution on inputs that are not cases yet, with the reference's output for an answer.
class Prober {
 public:
  Prober(OpenProblem& open, Program solution);

  struct Probe {
    std::optional<std::string> reference_failure;
    std::optional<Counterexample> counterexample;  // A JE counts as one.
  };

  Probe probe(Worker& worker, const Capture& input, Wanted wanted = no_evidence) const;

  // The failure of an existing case, against the reference's answer. It is an error if there is
  // none.
  Counterexample reproduce(Worker& worker, const CaseRef& test) const;

  // The input as solutions get it.
  std::string text_as_given(const std::string& input) const;

  bool is_interactive() const { return referee_.is_interactive(); }
  bool has_validator() const { return !validators_.empty(); }
  std::optional<std::string> objection(Worker& worker, const Capture& input) const {
    return validators_.objection(worker, input.path(), *settings);
  }

  std::shared_ptr<CaseSettings> settings;

 private:
  const Referee& referee_;
  Program solution_;
  Validators validators_;
  std::optional<Helper> reference_;
};

// A generator or a reference may be slow, but must not hold a hunt up for long.
Limits patient_limits(const Limits& limits);

}  // namespace judge
