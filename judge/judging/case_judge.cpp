#include "judging/case_judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/error.hpp"
#include "execution/execution.hpp"
#include "execution/faults.hpp"
#include "execution/runner.hpp"
#include "execution/supervisor_process.hpp"
#include "judging/pass.hpp"
#include "judging/solution.hpp"
#include "platform/files.hpp"
#include "platform/machine.hpp"

namespace judge {
namespace {

// The end of a failure's message, if the solution wrote one file in place of printing.
std::string named_files_hint(const Pass& pass, const TestCase& test) {
  if (pass.output.size() > 0 || pass.transcript || !test.settings->output_file.empty() ||
      !test.files.empty()) {
    return {};
  }
  Paths left = list_folder(pass.execution.folder);
  std::erase(left, fs::path(pass.execution.folder) / test.settings->input_file);
  if (left.size() != 1) return {};
  const fs::path output = left[0].filename();
  const std::string input = output.extension() == ".out" ? output.stem().string() + ".in" : "NAME";
  return fmt::format("\nit printed nothing, but wrote a file: try --input-file {} --output-file {}",
                     shell_quote(input), shell_quote(output.native()));
}

}  // namespace

// One solution on one case.
class CaseJudge::CaseRun {
 public:
  CaseRun(const CaseJudge& case_judge, Worker& worker, const TestCase& test)
      : case_judge_(case_judge), worker_(worker), test_(test) {}

  // The last pass, with the greatest time and memory of any.
  Pass run_passes(const Program& solution) {
    Pass pass = run(solution, test_.input);
    int number = 1;
    for (; pass.ruling.verdict == Verdict::AC && !next_input_.empty() &&
           number < case_judge_.max_passes_;
         ++number) {
      const Usage earlier = pass.execution.usage;
      pass = run(solution, std::exchange(next_input_, ""));
      Usage& usage = pass.execution.usage;
      usage = {std::max(usage.cpu_ms, earlier.cpu_ms), std::max(usage.wall_ms, earlier.wall_ms),
               std::max(usage.memory_kib, earlier.memory_kib),
               std::max(usage.events, earlier.events)};
    }
    if (!next_input_.empty() && pass.ruling.verdict == Verdict::AC) {
      pass.ruling = {Verdict::JE,
                     fmt::format("the validator asks for pass {}, but the problem allows {}",
                                 number + 1, number)};
    }
    if (number > 1 && is_failure(pass.ruling.verdict)) {
      pass.ruling.message = fmt::format("pass {}: {}", number, pass.ruling.message);
    }
    return pass;
  }

  Pass run(const Program& solution, const std::string& input, bool checks = true) {
    Pass pass{open_input(input, *test_.settings),
              Capture(solution.allowed(case_judge_.limits_).output_bytes)};
    if (!feedback_.empty()) WritableFolder(feedback_).remove(next_pass_file);
    is_called_ = solution.call.has_value();
    const Job job = solution_job(solution, case_judge_.limits_, test_, pass.input, pass.output);
    if (case_judge_.tester_) {
      run_under_tester(pass, job);
      return pass;
    }
    pass.ruling = case_judge_.interactor_ ? interact(pass, job) : run_alone(pass, job);
    const bool has_checker = !case_judge_.interactor_ || !case_judge_.checkers_.empty();
    if (pass.ruling.verdict == Verdict::AC && has_checker && checks) pass.ruling = check(pass);
    // A program may fail to write a file without a word, and then give a wrong answer.
    if (is_failure(pass.ruling.verdict) && is_full(temporary_root())) {
      throw Error("No space left in {}", temporary_root().string());
    }
    return pass;
  }

  Ruling check(Pass& pass) {
    if (case_judge_.checkers_.empty()) return compare(pass);
    pass.output.seal();
    if (case_judge_.trusts_answers_ && !test_.answer.empty() && !test_.scoring &&
        read_start(test_.answer, pass.output.size() + 1) == pass.output.text()) {
      return {};
    }
    Ruling ruling;
    for (const Checker& checker : case_judge_.checkers_) {
      const Descriptor printed = open_for_reading(pass.output.path());
      Job job = job_for(checker, pass);
      const Capture said(job.limits.output_bytes);
      // A scorer's two streams are kept together, since its last score counts, on either of them.
      job.streams = {&printed,
                     checker.protocol() == Protocol::scorer ? nullptr : &said.descriptor()};
      const std::optional<double> score = ruling.score;
      const Execution execution = worker_.partner.run(job);
      ruling = ruling_of(checker, execution, said.abridged());
      if (ruling.verdict != Verdict::AC) break;
      if (!ruling.score) ruling.score = score;
    }
    if (test_.answer.empty() && !case_judge_.interactor_ &&
        case_judge_.checkers_[0].protocol() != Protocol::scorer) {
      if (!ruling.message.empty()) ruling.message += "; ";
      ruling.message += "there is no answer file, so the checker got an empty one";
    }
    return ruling;
  }

 private:
  Ruling run_alone(Pass& pass, const Job& job) {
    pass.execution = worker_.runner.run(job);
    if (std::optional<Ruling> fault = find_fault(pass.execution, job.limits)) return *fault;
    return collect_output(job, pass.execution, pass.output)
               ? Ruling{}
               : Ruling{Verdict::WA, "it wrote no " + job.out[0]};
  }

  void run_under_tester(Pass& pass, Job job) {
    // The supervisor's program keeps the solution's standard error apart from the tester's.
    const Capture diverter = Capture::of(embedded_supervisor());
    diverter.seal();
    const Capture errors;
    const Command tester = case_judge_.tester_.value().command(helper_limits);
    job.command.words =
        tester.with({diverter.path(), "--errors-to", errors.path()}).with(job.command.words).words;
    // The tester starts the solution, so the two share one sandbox.
    if (job.command.sandbox) {
      if (!tester.sandbox) {
        throw Error("the solution runs in the sandbox, so its tester must too; add --sandbox");
      }
      const auto shared = std::make_shared<Sandbox>(*job.command.sandbox);
      shared->add(*tester.sandbox);
      job.command.sandbox = shared;
    }
    pass.ruling = run_alone(pass, job);
    if (pass.ruling.verdict == Verdict::AC) pass.ruling = read_score(pass.execution, helper_limits);
    pass.execution.errors.insert(0, errors.abridged());
  }

  Ruling compare(Pass& pass) const {
    if (test_.answer.empty()) {
      return pass.execution.says(&CrashWords::in_thread)
                 ? Ruling{Verdict::RTE, "an exception ended a thread"}
                 : Ruling{Verdict::RAN, "no answer to compare with"};
    }
    if (is_called_) return compare_result(pass, test_, case_judge_.compared_);
    return compare_output(pass, test_, case_judge_.compared_, case_judge_.asks_for_function_);
  }

  // The job is for the worker's second runner, so that the solution's files stay in place.
  Job job_for(const Checker& checker, const Pass& pass) {
    if (!answer_) answer_ = open_answer(test_);
    Job job = checker.job(
        {pass.input.path(), pass.output.path(), answer_->path(), worker_.partner.scratch_folder()},
        *test_.settings);
    if (!feedback_.empty()) job.in.push_back({feedback_});
    return job;
  }

  Ruling ruling_of(const Checker& checker, const Execution& execution,
                   std::string_view printed = {}) {
    Ruling ruling = checker.ruling(execution, printed, test_.scoring.get());
    if (!execution.files.contains(next_pass_file) || ruling.verdict == Verdict::JE) return ruling;
    if (ruling.verdict != Verdict::AC) {
      return {Verdict::JE, "the validator rejected the output, but asked for another pass"};
    }
    next_input_ = execution.files.at(next_pass_file);
    feedback_ = execution.folder;
    return ruling;
  }

  Ruling interact(Pass& pass, const Job& job) {
    const Checker& interactor = case_judge_.interactor_.value();
    const Interaction interaction = run_interaction(
        {worker_.runner, job}, {worker_.partner, job_for(interactor, pass)},
        interactor.protocol() == Protocol::icpc ? std::vector{42} : std::vector{0, 7});
    pass.execution = interaction.solution;
    pass.transcript = interaction.transcript;
    std::optional<Ruling> fault = find_fault(pass.execution, job.limits);
    if (fault && pass.execution.stop == Stop::wall) fault->message = interaction.stall;
    // An interactor that was stopped because the solution had failed has nothing to say.
    if (fault && interaction.interactor.stop == Stop::asked) return *fault;
    return rule_interaction(ruling_of(interactor, interaction.interactor),
                            interaction.interactor_ended_first, fault);
  }

  const CaseJudge& case_judge_;
  Worker& worker_;
  const TestCase& test_;
  std::optional<InputFile> answer_;
  bool is_called_ = false;
  std::string next_input_;
  fs::path feedback_;  // What the validator left in the previous pass, which it gets again.
};

CaseJudge::CaseJudge(Toolchain& toolchain, const Problem& problem, const Limits& limits)
    : limits_(limits),
      max_passes_(problem.max_passes),
      asks_for_function_(problem.asks_for_function),
      trusts_answers_(problem.trusts_answers && !problem.is_interactive() &&
                      problem.max_passes == 1) {
  if (const auto* compared = std::get_if<Compared>(&problem.judgement)) compared_ = *compared;
  const ProgramSpec* interactor = problem.interactor();
  if (problem.is_interactive() && interactor == nullptr) {
    throw Error(
        "{} is interactive, but has no interactor; give one with --interactor, or put one in {}",
        problem.name, shown_path(problem.save.interactor));
  }
  Limits own = helper_limits;
  own.cpu_seconds = problem.limits.checker_seconds.value_or(std::max(5.0, 2 * limits.cpu_seconds));
  if (problem.limits.checker_mib) own.memory_mib = std::llround(*problem.limits.checker_mib);
  for (const ProgramSpec& checker : problem.checkers()) {
    checkers_.emplace_back(toolchain, checker, problem.is_heuristic() ? "scorer" : "checker", own);
  }
  if (const ProgramSpec* tester = problem.tester_program()) {
    tester_ = toolchain.build_helper(*tester, "tester", Reach::nearby);
  }
  if (interactor != nullptr) {
    if (problem.has_checker() && interactor->protocol == Protocol::icpc) {
      throw Error("an ICPC interactor leaves no output for a checker to read; leave out --checker");
    }
    // It works for as long as the solution may keep it talking.
    own.cpu_seconds += limits.talking_seconds();
    interactor_.emplace(toolchain, *interactor, "interactor", own);
  }
  std::string builds = interactor_ ? join(interactor_->words(), " ") : "";
  for (const Checker& checker : checkers_) builds += '\n' + join(checker.words(), " ");
  if (!problem.is_heuristic() && !builds.empty()) {
    trial_ = std::make_shared<CheckerTrial>(toolchain, problem, builds);
  }
}

CaseResult CaseJudge::judge(Worker& worker, const Program& solution, const CaseRef& test,
                            EvidencePolicy evidence) const {
  try {
    Pass pass = CaseRun(*this, worker, *test).run_passes(solution);
    if (trial_ && pass.ruling.verdict == Verdict::AC) {
      const std::optional<std::string> doubt = trial_->doubt(
          *test, pass.output.path(),
          [&](const TestCase& on, std::string_view text) { return try_output(worker, on, text); });
      if (doubt) pass.ruling = {Verdict::JE, *doubt};
    }
    complete_score(pass.ruling, test->scoring.get());
    if (evidence.outputs != nullptr) evidence.outputs->keep(test->name, pass.output);
    const std::string source_line = lead_with_crash_site(pass, solution);
    if (is_failure(pass.ruling.verdict)) pass.ruling.message += named_files_hint(pass, *test);
    const bool shows = is_failure(pass.ruling.verdict) ? evidence.for_failure : evidence.for_others;
    return {pass.ruling, test, pass.execution.usage, pass.execution.stop,
            shows ? gather_evidence(pass, *test, source_line) : nullptr};
  } catch (const std::runtime_error& error) {
    return {{Verdict::JE, error.what()}, test};
  }
}

Ruling CaseJudge::try_output(Worker& worker, const TestCase& test, std::string_view text) const {
  Pass pass{open_input(test.input, *test.settings), Capture::of(text)};
  CaseRun run(*this, worker, test);
  if (!interactor_ && max_passes_ == 1) return run.check(pass);
  return run.run_passes({{{"/bin/cat", pass.output.path()}}}).ruling;
}

Ruling CaseJudge::check_output(Worker& worker, const TestCase& test,
                               const std::string& output) const {
  Pass pass{open_input(test.input, *test.settings),
            Capture::of(text_as_given(output, *test.settings))};
  return CaseRun(*this, worker, test).check(pass);
}

std::string CaseJudge::interactor_output(Worker& worker, const Program& solution,
                                         const TestCase& test) const {
  const Pass pass = CaseRun(*this, worker, test).run(solution, test.input, false);
  if (pass.ruling.verdict == Verdict::AC) return pass.output.text();
  throw Error("the reference gets {}: {}", name_of(pass.ruling.verdict), pass.ruling.message);
}

}  // namespace judge
