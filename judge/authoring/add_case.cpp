#include "authoring/add_case.hpp"

#include "judging/new_cases/helper.hpp"
#include "judging/new_cases/validators.hpp"

namespace judge {

SavedCase add_case(Context& context, const Problem& problem, NewCase& added) {
  if (problem.save.cases.path.empty()) {
    throw Error(problem.name + " is a zip or another tool's package, and cannot take new cases");
  }
  const TestCase test{.settings = problem.settings};
  Worker& worker = context.workers.first();
  const Capture input = Capture::of(added.input);
  if (!added.skip_validation) {
    if (const auto objection =
            Validators(context, problem.validators).objection(worker, input.path(), test)) {
      throw Error("the input is invalid, and only --force saves it: " + *objection);
    }
  }
  if (!added.answer && problem.reference && !problem.interactive) {
    const Helper::Product product =
        build_reference(context.toolchain, problem).answer(worker, input.path(), test);
    if (product.failure) context.observer.note(*product.failure);
    if (!product.failure) added.answer = product.output.text();
  }
  const CaseFolder& folder = added.is_sample ? problem.save.samples : problem.save.cases;
  if (added.name.empty()) return save_numbered_case(folder, "", added.input, added.answer);
  if (const auto saved = save_case(folder, added.name, added.input, added.answer)) return *saved;
  throw Error("there is already a case " + added.name + " in " + shown_path(folder.path));
}

}  // namespace judge
