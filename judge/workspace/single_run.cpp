#include "workspace/single_run.hpp"

#include "execution/faults.hpp"
#include "execution/live_run.hpp"
#include "judging/checker.hpp"
#include "judging/pass.hpp"
#include "judging/selection.hpp"
#include "judging/solution_job.hpp"
#include "platform/terminal.hpp"

namespace judge {

TestCase case_to_run(const Problem& problem, const std::string& name) {
  if (name.empty() || name == "-") return {.settings = problem.settings};
  if (fs::is_regular_file(name)) {
    return {.name = name, .input = full_path(name), .settings = problem.settings};
  }
  const std::vector<CaseRef> found = matching_cases(problem.cases, {name});
  if (found.size() == 1) return *found[0];
  Words names;
  for (const CaseRef& test : found.empty() ? problem.cases : found) names.push_back(test->name);
  const std::string list = shortened(join(names, ", "), 200);
  if (!found.empty()) throw Error("'" + name + "' could be " + list);
  throw Error("'" + name + "' is neither a file nor a case" +
              (list.empty() ? "" : "; " + problem.name + " has " + list));
}

SingleRun run_once(OpenProblem& open, const Program& solution, const TestCase& test) {
  const CaseSettings& settings = *test.settings;
  // A terminal or a pipe is read as the program asks. A file is copied, like any case.
  const bool is_live =
      test.input.empty() && settings.input_file.empty() && !fs::is_regular_file("/dev/stdin");
  const Capture typed =
      Capture::of(test.input.empty() && !is_live ? read_all_input(helper_limits.output_bytes) : "");
  Pass pass{open_input(test.input.empty() ? typed.path() : test.input, settings), Capture()};
  Job job = solution_job(solution, open.limits(), test, pass.input, pass.output);
  job.streams.input = is_live ? nullptr : &pass.input.descriptor();
  const Capture nothing;
  if (!settings.input_file.empty()) job.streams.input = &nothing.descriptor();
  pass.execution = run_live(open.context().workers.first().runner, job);

  pass.ruling = find_fault(pass.execution, job.limits).value_or(Ruling{Verdict::RAN});
  if (!collect_output(job, pass.execution, pass.output) && pass.ruling.verdict == Verdict::RAN) {
    pass.ruling = {Verdict::WA, "it wrote no " + job.out[0]};
  }
  const std::string source_line = lead_with_crash_site(pass, solution);
  return {pass.ruling, pass.execution.usage, source_line, pass.output.text()};
}

SingleRun run_interactor(OpenProblem& open, const TestCase& test) {
  const Problem& problem = open.problem();
  if (!problem.interactor) throw Error("--play needs an interactor; name one with --interactor");
  if (test.input.empty()) {
    throw Error("--play needs the file or the case that the interactor is to read");
  }
  const Checker interactor(open.context().toolchain, *problem.interactor, "interactor",
                           helper_limits);
  Runner& runner = open.context().workers.first().runner;
  const InputFile input = open_input(test.input, *test.settings);
  const InputFile answer =
      open_input(test.answer.empty() ? "/dev/null" : test.answer, *test.settings);
  const Capture output;
  const Execution execution = run_live(
      runner, interactor.job({input.path(), output.path(), answer.path(), runner.scratch_folder()},
                             *test.settings));
  return {interactor.ruling(execution, {}, test.scoring.get()), execution.usage};
}

}  // namespace judge
