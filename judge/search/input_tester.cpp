#include "search/input_tester.hpp"

#include <algorithm>

namespace judge {

Limits stress_helper_limits(const Limits& limits) {
  Limits generous = helper_limits;
  generous.cpu_seconds = std::max(10.0, 5 * limits.cpu_seconds);
  generous.memory_mib = std::max(generous.memory_mib, limits.memory_mib);
  return generous;
}

InputTester::InputTester(OpenProblem& open, Program solution)
    : settings(open.problem().settings),
      case_judge_(open.case_judge()),
      solution_(std::move(solution)),
      validators_(open.context(), open.problem().validators) {
  // An interactor knows the answer, unless a checker follows it.
  if (case_judge_.is_interactive() &&
      (open.problem().checkers.empty() || !open.problem().reference)) {
    return;
  }
  const std::optional<ProgramSpec>& reference = open.problem().reference;
  if (!reference) {
    throw Error("there is no reference solution to give the answers; name one with --reference");
  }
  reference_ = build_reference(open.context().toolchain, open.problem(),
                               stress_helper_limits(open.limits()));
}

InputTester::Outcome InputTester::try_input(Worker& worker, const Capture& input,
                                            EvidencePolicy evidence) const {
  const auto test =
      std::make_shared<TestCase>(TestCase{"counterexample", input.path(), "", "", settings});
  const Helper::Product answer =
      reference_ ? reference_answer(worker, *reference_, case_judge_, test->input, *test)
                 : Helper::Product{Capture()};
  if (answer.failure) return {.reference_failure = answer.failure};
  test->answer = answer.output.path();
  CaseResult result = case_judge_.judge(worker, solution_, test, evidence);
  if (!is_failure(result.verdict)) return {};
  return {.counterexample = {{input.text(), answer.output.text(), std::move(result)}}};
}

Counterexample InputTester::reproduce(Worker& worker, const CaseRef& test) const {
  const Capture input = Capture::of(text_as_given(test->input));
  const std::string refusal = "cannot shrink " + test->name + ": ";
  if (const auto invalid = objection(worker, input)) throw Error(refusal + *invalid);
  Outcome found = try_input(worker, input, {});
  if (found.reference_failure) throw Error(refusal + *found.reference_failure);
  if (!found.counterexample) {
    throw Error(refusal +
                "the solution agrees with the reference on it; is its answer file right?");
  }
  return std::move(*found.counterexample);
}

std::string InputTester::text_as_given(const std::string& input) const {
  return read_file(open_input(input, *settings).path(), helper_limits.output_bytes);
}

}  // namespace judge
