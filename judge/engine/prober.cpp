#include "engine/prober.hpp"

#include <algorithm>

namespace judge {

Limits patient_limits(const Limits& limits) {
  Limits patient = helper_limits;
  patient.cpu_seconds = std::max(10.0, 5 * limits.cpu_seconds);
  patient.memory_mib = std::max(patient.memory_mib, limits.memory_mib);
  return patient;
}

Prober::Prober(OpenProblem& open, Program solution)
    : settings(open.problem().settings),
      referee_(open.referee()),
      solution_(std::move(solution)),
      validators_(open.workshop(), open.problem()) {
  if (referee_.is_interactive()) return;  // The interactor knows the answer.
  const std::optional<ProgramSpec>& reference = open.problem().reference;
  if (!reference) {
    throw Error("there is no reference solution to give the answers; name one with --reference");
  }
  reference_.emplace(open.workshop().toolchain, reference->source, "reference",
                     patient_limits(open.limits()));
}

Prober::Probe Prober::probe(Worker& worker, const Capture& input, Wanted wanted) const {
  const auto test =
      std::make_shared<TestCase>(TestCase{"counterexample", input.path(), "", "", settings});
  const Helper::Product answer =
      reference_ ? reference_->answer(worker, test->input, *settings) : Helper::Product{Capture()};
  if (answer.failure) return {.reference_failure = answer.failure};
  test->answer = answer.output.path();
  CaseResult result = referee_.judge(worker, solution_, test, wanted);
  if (!is_failure(result.verdict)) return {};
  return {.counterexample = {{input.text(), answer.output.text(), std::move(result)}}};
}

Counterexample Prober::reproduce(Worker& worker, const CaseRef& test) const {
  const Capture input = Capture::of(text_as_given(test->input));
  const std::string refusal = "cannot shrink " + test->name + ": ";
  if (const auto invalid = objection(worker, input)) throw Error(refusal + *invalid);
  Probe found = probe(worker, input, {});
  if (found.reference_failure) throw Error(refusal + *found.reference_failure);
  if (!found.counterexample) {
    throw Error(refusal +
                "the solution agrees with the reference on it; is its answer file right?");
  }
  return std::move(*found.counterexample);
}

std::string Prober::text_as_given(const std::string& input) const {
  return read_file(open_input(input, *settings).path(), helper_limits.output_bytes);
}

}  // namespace judge
