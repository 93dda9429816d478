#include "authoring/prepare.hpp"

#include <set>
#include "authoring/answers.hpp"
#include "authoring/generate.hpp"
#include "base/hash.hpp"
#include "judging/new_cases/seeded_cases.hpp"
#include "judging/targets/remembered.hpp"
#include "platform/files.hpp"
#include "platform/machine.hpp"

namespace judge {

OpenProblem open_problem(Context& context, const Target& target, const Overrides& typed,
                         Cases cases) {
  Problem problem = load_and_derive(context, target);
  const Overrides overrides = with_remembered(typed, problem, &context.observer);
  if (typed.remembers) remember_options(typed, problem, context.observer);
  overrides.apply_before_generating(problem);
  if (cases == Cases::generate && overrides.seeds.empty()) {
    generate_cases(context, problem);
    answer_saved_cases(context, problem, Answers::stale);
  } else {
    std::erase_if(problem.cases, [](const CaseRef& test) { return !fs::exists(test->input); });
  }
  overrides.apply_to(problem);
  if (!overrides.seeds.empty()) use_seeded_cases(context, problem, overrides.seeds);
  for (const Unused& unused : problem.unused) {
    if (!unused.concerns_only_verify()) {
      context.observer.note(problem.name + ": " + unused.message);
    }
  }
  return {context, std::move(problem)};
}

Problem load_and_derive(Context& context, const Target& target) {
  Problem problem = target.load(context.toolchain.cache());
  std::set<fs::path> current;
  for (const auto& [file, text, is_program] : problem.derived) {
    current.insert(file);
    if (content_stamp(file) != hash_of(text)) replace_file(file, text);
    if (is_program && !is_executable(file)) {
      fs::permissions(file, fs::perms::owner_exec, fs::perm_options::add);
    }
  }
  for (const fs::path file : files_of(problem.workspace / "derived")) {
    if (!current.contains(file)) fs::remove(file);
  }
  Cache::mark_used(problem.workspace);
  if (std::optional<SandboxPolicy>& policy = context.toolchain.sandbox_policy()) {
    policy->add_problem_folder(problem.folder);
    policy->add_problem_folder(problem.workspace);
  }
  return problem;
}

}  // namespace judge
