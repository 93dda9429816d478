#include "search/worst/save_worst.hpp"

namespace judge {

SavedWorst save_worst(OpenProblem& open, const InputTester& tester, const FoundWorst& found,
                      const fs::path& folder) {
  Context& context = open.context();
  std::optional<std::string> answer;
  try {
    if (!found.was_interrupted) {
      answer = tester.answer_to(context.workers.first(), Capture::of(found.input));
    }
  } catch (const Error& failure) {
    context.observer.note(failure.what());
  } catch (const Interrupted&) {
    // The input is still worth keeping.
  }
  const Problem& problem = open.problem();
  // A package would ask its reference again at every run.
  const bool may_join = !problem.save.cases.path.empty() &&
                        (answer || !tester.has_reference() || !problem.is_package);
  const CaseFolder place = folder.empty() && may_join
                               ? problem.save.cases
                               : CaseFolder{folder.empty() ? folder_for_strays(problem) : folder};
  return {save_numbered_case(place, "worst-", found.input, answer), answer.has_value()};
}

}  // namespace judge
