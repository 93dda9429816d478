#include "authoring/add_case.hpp"

#include "authoring/answers.hpp"
#include "formats/load.hpp"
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
  const bool asks_reference = !added.answer && problem.reference && !problem.interactive;
  if (asks_reference) {
    const Helper::Product product =
        build_reference(context.toolchain, problem).answer(worker, input.path(), test);
    if (product.failure) context.observer.note(*product.failure);
    if (!product.failure) added.answer = product.output.text();
  }
  const CaseFolder& folder = added.is_sample ? problem.save.samples : problem.save.cases;
  const std::optional<SavedCase> saved =
      added.name.empty() ? save_numbered_case(folder, "", added.input, added.answer)
                         : save_case(folder, added.name, added.input, added.answer);
  if (!saved)
    throw Error("there is already a case " + added.name + " in " + shown_path(folder.path));
  // The validators would refuse to answer a forced input again.
  if (asks_reference && added.answer && saved->is_new && !added.skip_validation) {
    keep_answer_current(context, load_problem(problem.folder, context.toolchain.cache().place("")),
                        saved->input);
  }
  return *saved;
}

}  // namespace judge
