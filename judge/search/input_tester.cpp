#include "search/input_tester.hpp"

#include <algorithm>

namespace judge {

namespace {

// A generator or a reference may be slow, but must not hold a stress run up for long.
Limits stress_helper_limits(const Limits& limits) {
  Limits generous = helper_limits;
  generous.cpu_seconds = std::max(10.0, 5 * limits.cpu_seconds);
  generous.memory_mib = std::max(generous.memory_mib, limits.memory_mib);
  return generous;
}

}  // namespace

std::vector<StressGenerator> build_generators(OpenProblem& open) {
  std::vector<StressGenerator> generators;
  for (const GeneratorCall& call : open.problem().stress_generators) {
    if (call.generator.is_stub) continue;
    const Limits limits = stress_helper_limits(open.limits());
    generators.push_back({{open.context().toolchain, call.generator, "generator", limits}, call});
  }
  return generators;
}

InputTester::InputTester(OpenProblem& open, Program solution, const fs::path& source)
    : settings(open.problem().settings),
      problem_(open.problem()),
      case_judge_(open.case_judge()),
      solution_(std::move(solution)),
      validators_(open.context(), open.problem().validators) {
  if (needs_answers() && problem_.reference && !problem_.reference->is_stub) {
    reference_ =
        build_reference(open.context().toolchain, problem_, stress_helper_limits(open.limits()));
    is_own_reference_ = !problem_.has_checker() && full_path(problem_.reference->source) == source;
  }
}

InputTester::InputTester(const InputTester& other, Program solution)
    : settings(other.settings),
      problem_(other.problem_),
      case_judge_(other.case_judge_),
      solution_(std::move(solution)),
      validators_(other.validators_),
      spare_reference_(other.reference_),
      checker_takes_reference_(other.checker_takes_reference_.load()) {}

bool InputTester::rests_on_guess(const Shape& shape) const {
  const auto is_stub = [](const GeneratorCall& call) { return call.generator.is_stub; };
  return shape.is_guess() && !has_validator() &&
         std::ranges::all_of(problem_.stress_generators, is_stub);
}

// An interactor knows the answer, unless a checker follows it, and a scorer needs none.
bool InputTester::needs_answers() const {
  return !problem_.is_heuristic() && (!problem_.is_interactive() || problem_.has_checker());
}

InputTester::Outcome InputTester::try_input(Worker& worker, const Capture& input,
                                            EvidencePolicy evidence,
                                            double reference_seconds) const {
  input.seal();  // Then no program needs a copy of it.
  const Helper::Product answer = answer_to(worker, input, reference_seconds);
  if (answer.failure) return {.reference_failure = answer.failure, .reference_ms = answer.cpu_ms};
  const bool has_answer = reference_ || is_interactive();
  CaseResult result = judge(worker, input, has_answer ? &answer.output : nullptr, evidence);
  Outcome outcome{.usage = result.usage, .reference_ms = answer.cpu_ms};
  if (reference_) outcome.answer_hash = std::hash<std::string>()(answer.output.abridged());
  if (result.verdict == Verdict::WA && checker_takes_reference_) {
    outcome.reference_failure = checker_objection(
        worker, input, reference_ ? answer.output.text() : spare_answer(worker, input));
    if (outcome.reference_failure) return outcome;
  }
  if (is_failure(result.verdict)) {
    outcome.counterexample = {input.text(),
                              has_answer ? std::optional(answer.output.text()) : std::nullopt,
                              std::move(result)};
  }
  return outcome;
}

// To the reference's own output. The input is then not allowed, or the fault is a helper's.
std::optional<std::string> InputTester::checker_objection(
    Worker& worker, const Capture& input, const std::optional<std::string>& answer) const {
  if (!answer) return std::nullopt;
  const Capture output = Capture::of(*answer);
  const Ruling ruling = case_judge_.check_output(
      worker, {"counterexample", input.path(), output.path(), "", settings}, output.path());
  if (ruling.verdict != Verdict::WA) return std::nullopt;
  return "the checker rejects the reference's output too: " + ruling.message;
}

CaseResult InputTester::judge(Worker& worker, const Capture& input, const Capture* answer,
                              EvidencePolicy evidence) const {
  const auto test = make_case(
      {"counterexample", input.path(), answer == nullptr ? "" : answer->path(), "", settings});
  return answer != nullptr || is_interactive()
             ? case_judge_.judge(worker, solution_, test, evidence)
             : judge_without_answer(worker, test, evidence);
}

// A checker may object only because there is no answer file. Given the solution's own output as the
// answer, it can still say whether that output is valid.
CaseResult InputTester::judge_without_answer(Worker& worker, const std::shared_ptr<TestCase>& test,
                                             EvidencePolicy evidence) const {
  CaseResult result = case_judge_.judge(worker, solution_, test, evidence);
  const bool is_checkers = problem_.has_verdict_checker() &&
                           (result.verdict == Verdict::WA || result.verdict == Verdict::JE);
  if (!is_checkers) return result;
  const Helper::Product own =
      Helper("the solution", solution_, case_judge_.limits()).answer(worker, test->input, *test);
  if (own.failure) return result;
  TestCase answered = *test;
  answered.answer = own.output.path();
  const Ruling ruling = case_judge_.check_output(worker, answered, answered.answer);
  if (ruling.verdict == Verdict::AC) checker_reads_answer_ = true;
  if (ruling.verdict != Verdict::JE) static_cast<Ruling&>(result) = ruling;
  return result;
}

bool InputTester::checks_output() const {
  if (is_own_reference_ || problem_.allows_other_answers()) return false;
  return reference_ || is_interactive() || problem_.is_heuristic() ||
         (problem_.has_checker() && !checker_reads_answer_);
}

std::string InputTester::checks() const {
  const std::string basics = "crashes and limits";
  if (problem_.is_heuristic()) return basics + ", and that the scorer accepts the output";
  if (is_interactive()) return basics + ", and the interactor's verdict";
  if (reference_ && problem_.allows_other_answers()) {
    const bool may_refuse = !std::get<Compared>(problem_.judgement).refusals.empty();
    return basics + (may_refuse ? ", and whether the reference finds no answer either" : " only") +
           ". Since several answers are right, a --checker must check the output; --compare "
           "tokens compares it all the same";
  }
  if (reference_) {
    return basics + ", and the output against " + shown_path(problem_.reference.value().source);
  }
  if (!problem_.has_checker()) {
    return basics + " only; --reference or --checker would check the output";
  }
  return basics + (checker_reads_answer_ ? ", and that the checker finds the output valid; it "
                                           "reads an answer, and only --reference gives one"
                                         : ", and the checker's verdict");
}

Counterexample InputTester::reproduce(Worker& worker, const CaseRef& test) const {
  const Capture input = Capture::of(text_as_given(test->input, *settings));
  const std::string refusal = "cannot shrink " + test->name + ": ";
  if (const auto invalid = objection(worker, input)) throw Error(refusal + *invalid);
  Outcome found = try_input(worker, input, {});
  if (found.reference_failure) throw Error(refusal + *found.reference_failure);
  if (!found.counterexample) {
    throw Error(
        refusal +
        (reference_
             ? "the solution agrees with the reference on it; is its answer file right?"
             : "there is no reference solution to give the answers; name one with --reference"));
  }
  return std::move(*found.counterexample);
}

Ruling InputTester::rule_on_reference(Worker& worker, const TestCase& test) const {
  const Helper::Product product =
      reference_answer(worker, reference_.value(), case_judge_, test.input, test);
  if (product.failure) return {Verdict::RTE, *product.failure};
  // The reference's one output says nothing about later passes.
  if (problem_.max_passes > 1) return {};
  Ruling ruling = case_judge_.check_output(worker, test, product.output.path());
  if (ruling.verdict == Verdict::AC && problem_.has_verdict_checker() && !is_interactive()) {
    checker_takes_reference_ = true;
  }
  return ruling;
}

Helper::Product InputTester::answer_to(Worker& worker, const Capture& input, double seconds) const {
  if (!reference_) return {Capture()};
  return reference_answer(worker, reference_->within(seconds), case_judge_, input.path(),
                          {.settings = settings});
}

std::optional<std::string> InputTester::spare_answer(Worker& worker, const Capture& input) const {
  if (!spare_reference_) return std::nullopt;
  const Helper::Product answer = reference_answer(
      worker, spare_reference_->within(0.5), case_judge_, input.path(), {.settings = settings});
  return answer.failure ? std::nullopt : std::optional(answer.output.text());
}

std::optional<Program> build_for_overflows(OpenProblem& open, const ProgramSpec& program,
                                           const Program& ordinary, BuildOptions options) {
  if (ordinary.language == nullptr || ordinary.language->overflow_flags.empty() ||
      ordinary.instrumented) {
    return std::nullopt;
  }
  append(options.flags, ordinary.language->overflow_flags);
  return open.build(program, options).program;
}

std::optional<std::string> reference_overflow(OpenProblem& open, const InputTester& tester,
                                              const std::string& input) {
  if (!tester.reference() || tester.is_interactive()) return std::nullopt;
  const std::optional<Program> checked = build_for_overflows(open, open.problem().reference.value(),
                                                             tester.reference()->program(), {});
  if (!checked) return std::nullopt;
  const CaseResult result = InputTester(tester, *checked)
                                .judge(open.context().workers.first(), Capture::of(input), nullptr);
  return result.verdict == Verdict::RTE ? std::optional(result.message) : std::nullopt;
}

}  // namespace judge
