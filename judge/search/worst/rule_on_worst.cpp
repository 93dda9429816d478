#include "search/worst/rule_on_worst.hpp"

namespace judge {

std::optional<std::string> rule_on_worst(Context& context, const InputTester& tester,
                                         FoundWorst& found, double answer_seconds) {
  if (found.was_interrupted) return std::nullopt;
  Worker& worker = context.workers.first();
  const Capture input = Capture::of(found.input);
  std::optional<std::string> answer;
  try {
    try {
      const CutOff cut_off(context.workers, answer_seconds);
      answer = tester.answer_to(worker, input);
    } catch (const Error& failure) {
      context.observer.note(failure.what());
    } catch (const OutOfTime&) {
      context.observer.note("the reference did not answer the worst input in time");
    }
    if (is_failure(found.worst.result.verdict) || !tester.checks_output()) return answer;
    // A checker behind an interactor would reject even a right solution for want of the answer.
    if (!answer && tester.is_interactive() && tester.needs_answers()) return answer;
    const Capture expected = Capture::of(answer.value_or(""));
    const CaseResult result = tester.judge(worker, input, answer ? &expected : nullptr);
    if (result.verdict == Verdict::WA || result.verdict == Verdict::JE) {
      static_cast<Ruling&>(found.worst.result) = result;
    }
  } catch (const Interrupted&) {
    take_time_to_save();  // The input is still worth keeping.
  }
  return answer;
}

}  // namespace judge
