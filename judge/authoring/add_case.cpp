#include "authoring/making_cases.hpp"
#include "authoring/prepare.hpp"
#include "workspace/new_cases/helper.hpp"

namespace judge {

namespace {

const CaseFolder& folder_for(const Problem& problem, const NewCase& added) {
  if (const Words subtasks = problem.subtasks();
      !added.is_sample && !subtasks.empty() && (added.group.empty() || added.group == "saved")) {
    throw Error("which group is it for? Add --name GROUP/NAME, with one of {}",
                join(subtasks, ", "));
  }
  if (added.group.empty()) return added.is_sample ? problem.save.samples : problem.save.cases;
  if (added.is_sample) throw Error("a sample belongs to no group");
  const auto group = problem.save.groups.find(added.group);
  if (group == problem.save.groups.end()) {
    throw Error(
        problem.name +
        (problem.is_package
             ? " has no group " + added.group
             : " is no package, and has no groups; name its subfolder in place of the problem"));
  }
  return group->second;
}

}  // namespace

void NewCase::set_name(const fs::path& typed) {
  name = typed.filename();
  if (!typed.empty() && !is_case_name(name)) {
    throw Error("'{}' is no name for a case; use letters, digits, _, . and -", typed.string());
  }
  group = typed.parent_path();
  if (group.starts_with("secret/")) group.erase(0, group.find('/') + 1);
  if (group == "sample") is_sample = true;
  if (is_one_of(group, {"sample", "secret"})) group.clear();
}

SavedCase add_case(Context& context, const Problem& problem, NewCase& added) {
  if (problem.save.cases.path.empty()) {
    throw Error("{} is a zip or another tool's package, and cannot take new cases", problem.name);
  }
  const CaseFolder& folder = folder_for(problem, added);
  const TestCase test{.settings = folder.settings ? folder.settings : problem.settings};
  Worker& worker = context.workers.first();
  const Capture input = Capture::of(added.input);
  if (!added.skip_validation) {
    if (const auto objection =
            Validators(context, problem.validators).objection(worker, input.path(), test)) {
      throw Error("the input is invalid, and only --force saves it: {}", *objection);
    }
  }
  const bool asks_reference = !added.answer && problem.reference && !problem.is_interactive();
  if (asks_reference) {
    const Helper::Product product =
        build_reference(context.toolchain, problem).answer(worker, input.path(), test);
    if (product.failure) {
      context.observer.note(*product.failure);
    } else {
      added.answer = product.output.text();
    }
  }

  const std::optional<SavedCase> saved =
      added.name.empty() ? save_numbered_case(folder, "", added.input, added.answer)
                         : save_case(folder, added.name, added.input, added.answer);
  if (!saved) {
    throw Error("there is already a case {} in {}", added.name, shown_path(folder.path));
  }
  if (asks_reference && added.answer && saved->is_new) {
    // The validators would refuse to answer a forced input again.
    if (added.skip_validation || problem.save.answer_stamps.empty()) {
      context.observer.note("the answer is the reference's, and will not follow a change to it");
    } else {
      keep_answer_current(context, load_and_derive(context, {.folder = problem.folder}),
                          saved->input);
    }
  }
  return *saved;
}

}  // namespace judge
