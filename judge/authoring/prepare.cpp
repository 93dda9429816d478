#include "authoring/prepare.hpp"

#include <set>

#include "authoring/making_cases.hpp"
#include "authoring/statement_import.hpp"
#include "base/hash.hpp"
#include "judging/drivers.hpp"
#include "platform/files.hpp"
#include "platform/machine.hpp"
#include "workspace/new_cases/helper.hpp"

namespace judge {
namespace {

// Only options that work are kept, since every later command on the problem gets them.
void remember_if_accepted(OpenProblem& open, const Target& target, Overrides typed) {
  const Problem& problem = open.problem();
  Observer& observer = open.context().observer;
  if (!(typed.checker + typed.interactor + typed.scorer + typed.tester + typed.style).empty()) {
    open.case_judge();
  }
  const bool names_solution = !target.typed.empty() && !target.solution.empty();
  if (!typed.flags.empty() && names_solution &&
      !open.build(target.program(), open.solution_options()).program) {
    return observer.note("nothing is remembered, because it does not compile with these flags");
  }
  const bool had_programs = problem.is_package || fs::exists(problem.save.options);
  if (!typed.statement.empty()) {
    typed.statement = keep_statement(problem.statement, problem.save.options);
  }
  remember_options(typed, problem, observer);
  for (const fs::path& folder : {problem.folder, problem.save.options.parent_path()}) {
    if (is_users_own(folder, target.solution)) continue;
    if (remember_trust(folder, observer) && had_programs) {
      observer.note(shown_path(folder) + " counts as your own from now on, and needs no sandbox");
    }
  }
}

// A kit keeps a problem's solutions apart from its package. They are meant to pass all the same.
void add_kit_solutions(Context& context, Problem& problem) {
  const std::optional<Kit> kit = Kit::find(problem.folder);
  if (!kit || kit->cases_of(problem.name) != problem.folder) return;
  for (const fs::path& source : kit->solutions_of(problem.name)) {
    const auto is_its_copy = [&](const Submission& other) {
      return other.is_accepted() && content_stamp(other.source) == content_stamp(source);
    };
    if (context.toolchain.languages().of_file(source) == nullptr ||
        is_untouched_solution(*kit, source) ||
        std::ranges::any_of(problem.submissions, is_its_copy)) {
      continue;
    }
    ProgramSpec program{.source = source, .strangers = problem.strangers};
    for (Stranger& author : program.strangers) author.folders.push_back(kit->solutions_folder());
    // It has no say in the time limit, which must be the same for `judge test`.
    problem.submissions.push_back({source.lexically_relative(kit->root),
                                   source,
                                   program,
                                   {{.permitted = {Verdict::AC}, .required = {Verdict::AC}}}});
  }
}

}  // namespace

OpenProblem open_problem(Context& context, const Target& target, const Overrides& typed,
                         Cases cases) {
  Problem problem = load_and_derive(context, target, typed.remembers);
  if (cases == Cases::of_a_package && !problem.is_package) {
    throw Error(
        "{} is no problem package: it has no problem.yaml, data/secret, problem.xml or info.toml",
        shown_path(problem.folder));
  }
  if (cases == Cases::of_a_package) add_kit_solutions(context, problem);
  Overrides overrides = with_remembered(typed, problem, &context.observer);
  if (typed.remembers) require_rememberable(typed, problem);
  // A package's links were checked as it was loaded. Those of plain cases need checking only if a
  // stranger's program will read the cases.
  for (const char* key :
       {"checker", "interactor", "scorer", "tester", "reference", "validator", "grader"}) {
    if (const Strangers strangers = overrides.strangers_of(key);
        !strangers.empty() && context.toolchain.sandboxes(strangers)) {
      refuse_private_links(problem, strangers[0]);
      break;
    }
  }
  if (!overrides.statement.empty()) use_statement(context, problem, overrides);
  // Whoever types a statement wants its inputs, and not those of the problem's own generator.
  if (!typed.statement.empty() && !problem.stress_generators.empty() &&
      gives_shape(problem.statement)) {
    problem.stress_generators.clear();
  }
  overrides.apply_before_generating(problem, context.toolchain);
  if (cases != Cases::as_they_are && overrides.seeds.empty()) {
    generate_cases(context, problem);
    answer_saved_cases(context, problem, Answers::stale);
  } else {
    std::erase_if(problem.cases, [](const CaseRef& test) { return !fs::exists(test->input); });
  }
  overrides.apply_to(problem, context.toolchain);
  if (!overrides.seeds.empty()) use_seeded_cases(context, problem, overrides.seeds);
  if (fs::is_regular_file(target.solution)) {
    learn_from_solution(context.toolchain, problem, target.program());
  }
  if (problem.reference && !problem.is_package && !problem.grader) {
    learn_from_solution(context.toolchain, problem, *problem.reference);
  }
  for (const Unused& unused : problem.unused) {
    if (!unused.concerns_only_verify()) {
      context.observer.note(problem.name + ": " + unused.message);
    }
  }
  OpenProblem open(context, std::move(problem));
  if (typed.remembers) remember_if_accepted(open, target, typed);
  return open;
}

Problem load_and_derive(Context& context, const Target& target, bool is_vouched_for) {
  Toolchain& toolchain = context.toolchain;
  Problem problem = target.load(toolchain.cache(), is_vouched_for);
  const bool has_programs = problem.is_package || problem.reference;
  if (has_programs && !problem.strangers.empty() && toolchain.sandboxes(problem.strangers)) {
    refuse_private_links(problem, problem.strangers[0]);
  }
  const WritableFolder& cache = toolchain.cache().files();
  std::set<fs::path> current;
  for (const DerivedFile& file : problem.derived) {
    current.insert(file.path);
    if (content_stamp(file.path) != hash_of(file.text)) cache.replace(file.path, file.text);
    if (file.is_executable && !is_executable(file.path)) cache.make_executable(file.path);
  }
  if (!problem.workspace.empty()) {
    for (const fs::path file : files_of(problem.workspace / "derived")) {
      if (fs::exists(file) && !current.contains(file)) cache.remove(file);
    }
  }
  Cache::mark_used(problem.workspace);
  toolchain.sandbox_policy().add_problem_folder(problem.folder);
  toolchain.sandbox_policy().add_problem_folder(problem.workspace);
  return problem;
}

}  // namespace judge
