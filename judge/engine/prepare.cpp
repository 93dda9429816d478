#include "engine/prepare.hpp"

#include "engine/generate.hpp"

namespace judge {

OpenProblem open_problem(Workshop& workshop, const Target& target, const Overrides& overrides,
                         Cases cases) {
  Problem problem = target.load();
  if (cases == Cases::generate) {
    generate_cases(workshop, problem);
  } else {
    std::erase_if(problem.cases, [](const CaseRef& test) { return !fs::exists(test->input); });
  }
  overrides.apply_to(problem);
  for (const Unused& unused : problem.unused) {
    if (!unused.only_for_verify) workshop.observer.note(problem.name + ": " + unused.message);
  }
  return {workshop, std::move(problem)};
}

}  // namespace judge
