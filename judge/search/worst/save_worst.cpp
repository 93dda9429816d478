#include "search/worst/save_worst.hpp"

namespace judge {

SavedWorst save_worst(OpenProblem& open, const InputTester& tester, const FoundWorst& found,
                      const fs::path& folder, double answer_seconds) {
  Context& context = open.context();
  std::optional<std::string> answer;
  try {
    const CutOff cut_off(context.workers, answer_seconds);
    if (!found.was_interrupted) {
      answer = tester.answer_to(context.workers.first(), Capture::of(found.input));
    }
  } catch (const Error& failure) {
    context.observer.note(failure.what());
  } catch (const OutOfTime&) {
    context.observer.note("the reference did not answer the worst input in time");
  } catch (const Interrupted&) {
    take_time_to_save();  // The input is still worth keeping.
  }
  const Problem& problem = open.problem();
  // A package would ask its reference again at every run.
  const bool may_join = folder.empty() && takes_found_cases(problem, context.observer) &&
                        (answer || !tester.has_reference() || !problem.is_package);
  const CaseFolder place = may_join ? problem.save.cases : folder_for_strays(problem, folder);
  return {keep_case(context, place, "worst-", found.input, answer), answer.has_value()};
}

}  // namespace judge
