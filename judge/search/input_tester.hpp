#pragma once

#include <atomic>
#include <limits>
#include <optional>
#include <string>

#include "shape/shape.hpp"
#include "workspace/new_cases/case_store.hpp"
#include "workspace/new_cases/helper.hpp"
#include "workspace/open_problem.hpp"

namespace judge {

// An input on which the solution fails.
struct Counterexample {
  std::string input;
  std::optional<std::string> answer;  // None without a reference.
  CaseResult result;
};

// Judges a solution on inputs that are not cases yet, with the reference's output for an answer.
class InputTester {
 public:
  static constexpr double endless = std::numeric_limits<double>::infinity();

  // `source` lets it notice that the solution is its own reference.
  InputTester(OpenProblem& open, Program solution, const fs::path& source = {});
  // One that leaves the reference out, for inputs that are too large for it.
  InputTester(const InputTester& other, Program solution);

  struct Outcome {
    std::optional<std::string> reference_failure;
    std::optional<Counterexample> counterexample;  // Set for a JE too.
    Usage usage{};
    double reference_ms = 0;
    std::optional<std::size_t> answer_hash{};  // Of the reference's output.

    bool has_failure() const { return reference_failure || counterexample; }
  };

  Outcome try_input(Worker& worker, const Capture& input, EvidencePolicy evidence = no_evidence,
                    double reference_seconds = endless) const;

  // The same for a caller that has the answer already, or null if there is none.
  CaseResult judge(Worker& worker, const Capture& input, const Capture* answer,
                   EvidencePolicy evidence = no_evidence) const;

  // The failure of an existing case, against the reference's answer. It is an error if there is
  // none.
  Counterexample reproduce(Worker& worker, const CaseRef& test) const;

  // Its output is empty if there is no reference.
  Helper::Product answer_to(Worker& worker, const Capture& input, double seconds = endless) const;
  // From a reference that is left out, if it is quick on this input after all.
  std::optional<std::string> spare_answer(Worker& worker, const Capture& input) const;

  // What the reference gets on a case, with RTE for any way in which it fails to answer.
  Ruling rule_on_reference(Worker& worker, const TestCase& test) const;

  // Whether a pass means that the output was right, and in words what was checked.
  bool checks_output() const;
  std::string checks() const;

  bool is_own_reference() const { return is_own_reference_; }
  // Whether nothing that the user wrote vouches for the inputs of this shape.
  bool rests_on_guess(const Shape& shape) const;

  const Program& solution() const { return solution_; }
  Limits limits() const { return solution_.allowed(case_judge_.limits()); }
  bool needs_answers() const;
  bool is_interactive() const { return case_judge_.is_interactive(); }
  const std::optional<Helper>& reference() const { return reference_; }
  bool has_reference() const { return reference_.has_value(); }
  bool has_validator() const { return !validators_.empty(); }
  std::optional<std::string> objection(Worker& worker, const Capture& input) const {
    return validators_.objection(worker, input.path(), {.settings = settings});
  }

  std::shared_ptr<CaseSettings> settings;

 private:
  std::optional<std::string> checker_objection(Worker& worker, const Capture& input,
                                               const std::optional<std::string>& answer) const;
  CaseResult judge_without_answer(Worker& worker, const std::shared_ptr<TestCase>& test,
                                  EvidencePolicy evidence) const;

  const Problem& problem_;
  const CaseJudge& case_judge_;
  Program solution_;
  Validators validators_;
  std::optional<Helper> reference_;
  std::optional<Helper> spare_reference_;
  bool is_own_reference_ = false;
  mutable std::atomic<bool> checker_reads_answer_ = false;
  // Seen on a known case. Some references print only what the checker needs, and no valid output.
  mutable std::atomic<bool> checker_takes_reference_ = false;
};

// The program, built to stop at an overflow. Nothing if its language cannot do that.
std::optional<Program> build_for_overflows(OpenProblem& open, const ProgramSpec& program,
                                           const Program& ordinary, BuildOptions options);

// Where the reference overflows on the input, if it does. Its answer is then worth nothing.
std::optional<std::string> reference_overflow(OpenProblem& open, const InputTester& tester,
                                              const std::string& input);

struct StressGenerator {
  Helper helper;
  GeneratorCall call;
};

// There are none if the problem has only the template that it was started with.
std::vector<StressGenerator> build_generators(OpenProblem& open);

// Where an input that a search has found was saved, and how far it can be trusted.
struct Find {
  bool is_guess = false;  // The problem may not allow it.
  std::optional<SavedCase> saved{};
  bool is_among_cases = false;
  bool is_kept_apart = false;  // It is neither there nor in a folder that the user chose.
};

// A guess never joins the cases, nor does an input that lacks the answer it needs or has one of
// several, since each could later fail a right solution.
inline Find keep_find(OpenProblem& open, const fs::path& chosen, const std::string& stem,
                      std::string_view input, std::optional<std::string_view> answer, bool is_guess,
                      bool lacks_answer = false) {
  const auto [folder, is_judged] = folder_for_finds(
      open.problem(), chosen, !is_guess && !lacks_answer && !open.problem().allows_other_answers());
  Find find{is_guess, keep_case(open.context(), folder, stem, input, answer)};
  find.is_among_cases = find.saved && is_judged && lies_in(find.saved->input, folder.path);
  find.is_kept_apart = find.saved && !find.is_among_cases && chosen.empty();
  return find;
}

}  // namespace judge
