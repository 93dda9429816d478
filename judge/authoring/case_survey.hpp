#pragma once

#include <map>
#include <optional>

#include "search/problem_shape.hpp"
#include "shape/stated_bounds.hpp"
#include "workspace/new_cases/helper.hpp"

namespace judge {

// Taking an input apart needs many times its size in memory.
constexpr std::uintmax_t largest_surveyed_input = 64 * mib;

struct CaseGroup {
  std::string name;  // Empty if it stands for the whole problem.
  std::vector<CaseRef> cases;
  std::vector<CaseRef> required{};  // Those of the groups that a solution must pass as well.
};

// The samples, each folder of secret cases, and the other secret cases. A kit's folders for saved
// and generated cases are no groups.
std::vector<CaseGroup> folders_of(const Problem& problem);

// The cases that should reach the bounds together: those of a subtask, or in a pass-fail problem
// all that the validators treat alike.
std::vector<CaseGroup> groups_with_bounds(const Problem& problem);

// Reads each case by the shape that the user wrote, or else by the statement's, and asks the
// validators where they draw its bounds in a group.
class CaseSurvey {
 public:
  // What to do about bounds that neither the user nor the statement gives.
  enum class Guesses { leave, ask_validators };

  CaseSurvey(OpenProblem& open, Guesses guesses, Validators validators);

  const Validators& validators() const { return validators_; }
  // Whether the user or the statement gives all of the shape.
  bool is_confirmed() const { return is_confirmed_; }
  // Whether Guesses::ask_validators makes any difference.
  bool has_guesses_to_ask() const { return !is_confirmed_ && !validators_.empty(); }
  // The first violation that is one of the problem's rules, and not just of our guess at them.
  std::optional<Violation> breach_among(const std::vector<Violation>& violations) const;

  // Null without a shape. The functions below need one.
  const StatedBounds* bounds() const { return bounds_ ? &*bounds_ : nullptr; }

  const std::vector<Violation>& violations_of(const CaseRef& test) const {
    return readings_.at(test).violations;
  }

  // For each bound, the least gap that a case leaves.
  Values reached_gaps(const CaseGroup& group) const;
  // For each bound, the least gap that the validators allow in the group. A statement gives the
  // bounds of the whole problem, and only the validators know those of a subtask.
  Values allowed_gaps(const CaseGroup& group) const;

 private:
  void read_cases(const std::vector<CaseRef>& cases);
  Value allowed_gap(Worker& worker, const TestCase& test, std::size_t bound, Values gaps) const;

  Context& context_;
  Validators validators_;
  bool is_confirmed_ = false;
  std::optional<StatedBounds> bounds_;
  std::map<CaseRef, StatedBounds::Reading> readings_;
};

// Whether the validators accept an input that we made up, as they would in that case's place. One
// that hangs on it has not.
bool accepts_probe(Worker& worker, const Validators& validators, const TestCase& test,
                   std::string_view input);

}  // namespace judge
