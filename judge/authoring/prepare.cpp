#include "authoring/prepare.hpp"

#include "authoring/answers.hpp"
#include "authoring/generate.hpp"

namespace judge {

OpenProblem open_problem(Context& context, const Target& target, const Overrides& overrides,
                         Cases cases) {
  Problem problem = target.load();
  if (cases == Cases::generate) {
    generate_cases(context, problem);
    answer_saved_cases(context, problem, Answers::stale);
  } else {
    std::erase_if(problem.cases, [](const CaseRef& test) { return !fs::exists(test->input); });
  }
  overrides.apply_to(problem);
  for (const Unused& unused : problem.unused) {
    if (unused.kind != Unused::Kind::gap_in_verify) {
      context.observer.note(problem.name + ": " + unused.message);
    }
  }
  return {context, std::move(problem)};
}

}  // namespace judge
