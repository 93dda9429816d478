#include "judging/case_judge.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "base/text.hpp"
#include "execution/faults.hpp"
#include "execution/interaction.hpp"
#include "judging/output/comparer.hpp"
#include "judging/pass.hpp"
#include "judging/protocols.hpp"
#include "platform/files.hpp"
#include "platform/machine.hpp"

namespace judge {
namespace {

constexpr int icpc_accepts = 42;
constexpr std::array feedback_files{"judgemessage.txt", "judgeerror.txt", "teammessage.txt"};

std::string feedback_of(const Execution& execution) {
  for (const char* name : feedback_files) {
    if (!execution.files.contains(name)) continue;
    if (std::string message = read_start(execution.files.at(name), 4096); !trim(message).empty()) {
      return message;
    }
  }
  return execution.errors;
}

}  // namespace

// One solution on one case.
class CaseJudge::CaseRun {
 public:
  CaseRun(const CaseJudge& case_judge, Worker& worker, const Program& solution,
          const TestCase& test)
      : case_judge_(case_judge), worker_(worker), solution_(solution), test_(test) {}

  Pass run(const std::string& input) {
    const Limits limits = solution_.allowed(case_judge_.limits_);
    Pass pass{open_input(input, *test_.settings), Capture(limits.output_bytes)};
    Job job{solution_.command(case_judge_.limits_).with(test_.settings->solution_arguments),
            limits,
            {&pass.input.descriptor(), &pass.output.descriptor()}};
    if (!test_.files.empty()) job.in = {{test_.files}};
    pass.ruling = case_judge_.interactor_ ? interact(pass, job) : run_and_check(pass, job);
    // A program may fail to write a file without a word, and then give a wrong answer.
    if (is_failure(pass.ruling.verdict) && is_nearly_full(temporary_root())) {
      throw Error("No space left in " + temporary_root().string());
    }
    return pass;
  }

 private:
  Ruling run_and_check(Pass& pass, const Job& job) {
    pass.execution = worker_.runner.run(job);
    if (std::optional<Ruling> fault = find_fault(pass.execution, job.limits)) return *fault;
    if (!case_judge_.checkers_.empty()) return check(pass);
    if (test_.answer.empty()) return {Verdict::RAN, "no answer to compare with"};
    pass.mismatch = compare_files(test_.answer, pass.output.path(), test_.settings->comparison);
    return pass.mismatch ? Ruling{Verdict::WA, pass.mismatch->message} : Ruling{};
  }

  // The partner runs it, so that the files which the solution left stay in place.
  Job job_for(const Checker& checker, const Pass& pass) {
    // Both protocols want the answer to exist, though it may be empty.
    if (!answer_) {
      answer_ = open_input(test_.answer.empty() ? "/dev/null" : test_.answer, *test_.settings);
    }
    const Command command =
        checker.protocol == Protocol::testlib
            ? checker.command.with({pass.input.path(), pass.output.path(), answer_->path()})
            : checker.command
                  .with({pass.input.path(), answer_->path(), worker_.partner.scratch_folder() / ""})
                  .with(test_.settings->checker_arguments);
    return {.command = command,
            .limits = checker.limits,
            .out = {feedback_files.begin(), feedback_files.end()}};
  }

  Ruling check(const Pass& pass) {
    pass.output.seal();
    Ruling ruling;
    for (const Checker& checker : case_judge_.checkers_) {
      const Descriptor printed = open_for_reading(pass.output.path());
      Job job = job_for(checker, pass);
      job.streams.input = &printed;
      const Execution execution = worker_.partner.run(job);
      ruling = read_ruling("checker", checker.protocol, execution, checker.limits,
                           feedback_of(execution));
      if (ruling.verdict != Verdict::AC) break;
    }
    if (test_.answer.empty() && !case_judge_.interactor_) {
      ruling.message += (ruling.message.empty() ? "" : "; ") +
                        std::string("there is no answer file, so the checker got an empty one");
    }
    return ruling;
  }

  Ruling interact(Pass& pass, const Job& job) {
    const Checker& interactor = *case_judge_.interactor_;
    const Interaction interaction =
        run_interaction({worker_.runner, job}, {worker_.partner, job_for(interactor, pass)},
                        interactor.protocol == Protocol::icpc ? icpc_accepts : 0);
    pass.execution = interaction.solution;
    pass.transcript = interaction.transcript;

    std::optional<Ruling> fault = find_fault(pass.execution, job.limits);
    if (fault && pass.execution.stop == Stop::wall) fault->message = interaction.stall;
    // An interactor that was stopped because the solution had failed has nothing to say.
    if (fault && interaction.interactor.stop == Stop::asked) return *fault;
    const Ruling said = read_ruling("interactor", interactor.protocol, interaction.interactor,
                                    interactor.limits, feedback_of(interaction.interactor));
    Ruling ruling = rule_interaction(said, interaction.interactor_ended_first, fault);
    // A testlib interactor leaves a file for the checker.
    return ruling.verdict == Verdict::AC && !case_judge_.checkers_.empty() ? check(pass) : ruling;
  }

  const CaseJudge& case_judge_;
  Worker& worker_;
  const Program& solution_;
  const TestCase& test_;
  std::optional<InputFile> answer_;
};

CaseJudge::CaseJudge(Toolchain& toolchain, const Problem& problem, const Limits& limits)
    : limits_(limits) {
  if (problem.interactive && !problem.interactor) {
    throw Error(problem.name + " is interactive, but has no interactor; give one with " +
                "--interactor, or put one in " + shown_path(problem.save.interactor));
  }
  Limits own = helper_limits;
  own.cpu_seconds = problem.limits.checker_seconds.value_or(std::max(5.0, 2 * limits.cpu_seconds));
  if (problem.limits.checker_mib) own.memory_mib = std::llround(*problem.limits.checker_mib);
  const auto build = [&](const ProgramSpec& spec, std::string_view role) {
    const Program program = toolchain.build_helper(spec, role);
    return Checker{program.command(own), spec.protocol, program.allowed(own)};
  };
  for (const ProgramSpec& checker : problem.checkers) {
    checkers_.push_back(build(checker, "checker"));
  }
  if (!problem.interactor) return;
  if (!checkers_.empty() && problem.interactor->protocol == Protocol::icpc) {
    throw Error("an ICPC interactor leaves no output for a checker to read; leave out --checker");
  }
  // It works for as long as the solution may keep it talking.
  own.cpu_seconds += limits.talking_seconds();
  interactor_ = build(*problem.interactor, "interactor");
}

CaseResult CaseJudge::judge(Worker& worker, const Program& solution, const CaseRef& test,
                            EvidencePolicy evidence) const {
  try {
    Pass pass = CaseRun(*this, worker, solution, *test).run(test->input);
    const std::string source_line = lead_with_crash_site(pass, solution);
    const bool shows = is_failure(pass.ruling.verdict) ? evidence.for_failure : evidence.for_others;
    return {pass.ruling, test, pass.execution.usage, pass.execution.stop,
            shows ? gather_evidence(pass, *test, source_line) : nullptr};
  } catch (const std::runtime_error& error) {
    return {{Verdict::JE, error.what()}, test};
  }
}

InputFile open_input(const std::string& file, const CaseSettings& settings) {
  const bool blanks_count = settings.comparison.spacing == Comparison::Spacing::same;
  return {file, blanks_count ? InputFile::Form::as_saved : InputFile::Form::tidied};
}

}  // namespace judge
