#include "engine/referee.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "compare/compare.hpp"
#include "compare/excerpt.hpp"
#include "core/crash_site.hpp"
#include "core/grading.hpp"
#include "core/text.hpp"
#include "process/dialogue.hpp"

namespace judge {
namespace {

constexpr int icpc_accepts = 42;

std::string feedback_in(const fs::path& folder, const Execution& execution) {
  for (const char* file : {"judgemessage.txt", "judgeerror.txt", "teammessage.txt"}) {
    std::string message = read_start(folder / file, 4096);
    if (!trim(message).empty()) return message;
  }
  return execution.errors;
}

}  // namespace

// One solution on one case.
class Referee::Trial {
 public:
  Trial(const Referee& referee, Worker& worker, const Program& solution, const CaseRef& test)
      : referee_(referee),
        worker_(worker),
        solution_(solution),
        test_(test),
        command_(solution.command(referee.limits_).with(test->settings->solution_arguments)),
        limits_(solution.allowed(referee.limits_)),
        input_(open_input(test->input, *test->settings)),
        output_(limits_.output_bytes) {}

  CaseResult hold(Wanted wanted) {
    Ruling ruling = referee_.interactor_ ? interact(*referee_.interactor_) : run_and_check();
    if (ruling.verdict == Verdict::RTE) lead_with_crash_site(ruling.message);
    CaseResult result{ruling, test_, execution_.usage, execution_.stop};
    if (is_failure(ruling.verdict) ? wanted.for_failure : wanted.for_others) {
      result.evidence = gather_evidence(ruling.verdict);
    }
    return result;
  }

 private:
  Job solution_job() {
    const fs::path& folder = worker_.runner.fresh_folder();
    if (!test_->files.empty()) fs::copy(test_->files, folder, fs::copy_options::recursive);
    return {command_, limits_, &input_.descriptor(), &output_.descriptor(), folder};
  }

  Ruling run_and_check() {
    execution_ = worker_.runner.run(solution_job());
    if (std::optional<Ruling> fault = find_fault(execution_, limits_)) return *fault;
    if (test_->answer.empty()) return {Verdict::RAN, "no answer to compare with"};
    if (!referee_.checkers_.empty()) return check(output_.path());
    mismatch_ = compare_files(test_->answer, output_.path(), test_->settings->comparison);
    return mismatch_ ? Ruling{Verdict::WA, mismatch_->message} : Ruling{};
  }

  // Both conventions want the answer to exist, though it may be empty.
  InputFile open_answer() const {
    return open_input(test_->answer.empty() ? "/dev/null" : test_->answer, *test_->settings);
  }

  Command call(const BuiltArbiter& arbiter, const InputFile& answer, const std::string& output,
               const fs::path& feedback) const {
    if (arbiter.protocol == Protocol::testlib) {
      return arbiter.command.with({input_.path(), output, answer.path()});
    }
    return arbiter.command.with({input_.path(), answer.path(), feedback / ""})
        .with(test_->settings->checker_arguments);
  }

  Ruling check(const std::string& output) {
    const InputFile answer = open_answer();
    Ruling ruling;
    for (const BuiltArbiter& checker : referee_.checkers_) {
      const fs::path& folder = worker_.runner.fresh_folder();
      const Descriptor printed = open_for_reading(output);
      const Execution execution = worker_.runner.run(
          {call(checker, answer, output, folder), checker.limits, &printed, nullptr, folder});
      ruling = read_ruling("checker", checker.protocol, execution, checker.limits,
                           feedback_in(folder, execution));
      if (ruling.verdict != Verdict::AC) break;
    }
    return ruling;
  }

  Ruling interact(const BuiltArbiter& interactor) {
    const InputFile answer = open_answer();
    const fs::path& folder = worker_.partner.fresh_folder();
    const Command command = call(interactor, answer, output_.path(), folder);
    const Dialogue dialogue = run_dialogue(
        {worker_.runner, solution_job()},
        {worker_.partner, {.command = command, .limits = interactor.limits, .folder = folder}},
        interactor.protocol == Protocol::icpc ? icpc_accepts : 0);
    execution_ = dialogue.solution;
    transcript_ = dialogue.transcript;
    const Ruling said = read_ruling("interactor", interactor.protocol, dialogue.interactor,
                                    interactor.limits, feedback_in(folder, dialogue.interactor));
    Ruling ruling =
        rule_interaction(said, dialogue.interactor_ended_first, find_fault(execution_, limits_));
    if (ruling.verdict == Verdict::TLE && execution_.stop == Stop::wall) {
      ruling.message += "; is its output flushed?";
    }
    // A testlib interactor leaves a file for the checker.
    const bool to_check = ruling.verdict == Verdict::AC && !referee_.checkers_.empty();
    return to_check ? check(output_.path()) : ruling;
  }

  void lead_with_crash_site(std::string& message) {
    const std::optional<CrashSite> site = find_crash_site(execution_.errors, solution_.sources);
    if (!site) return;
    // A sanitizer's own exit status says nothing about the solution.
    const std::string ending = solution_.instrumented ? "" : "; " + message;
    message = fmt::format("{}:{}: {}{}", shown_path(site->file), site->line, site->cause, ending);
    const std::string source = read_start(site->file, max_text_bytes);
    const std::vector<std::string_view> lines = split_lines(source);
    if (site->line - 1 < lines.size()) {
      source_line_ = fmt::format("{} | {}", site->line, trim(lines[site->line - 1]));
    }
  }

  std::shared_ptr<const Evidence> gather_evidence(Verdict verdict) const {
    if (verdict == Verdict::AC && execution_.errors.empty()) return nullptr;
    auto evidence = std::make_shared<Evidence>();
    evidence->errors = execution_.errors;
    if (verdict == Verdict::AC) return evidence;
    evidence->input = excerpt_around(input_.path());
    evidence->transcript = transcript_;
    evidence->source_line = source_line_;
    if (referee_.interactor_) return evidence;
    const Mismatch place = mismatch_.value_or(Mismatch{});
    if (verdict == Verdict::WA) evidence->expected = excerpt_around(test_->answer, place.in_answer);
    if (verdict == Verdict::WA || verdict == Verdict::RAN || output_.size() > 0) {
      evidence->output = excerpt_around(output_.path(), place.in_output);
    }
    evidence->mismatch = mismatch_;
    const Comparison& comparison = test_->settings->comparison;
    evidence->every_difference_counts = comparison.case_sensitive && !comparison.has_tolerance();
    return evidence;
  }

  const Referee& referee_;
  Worker& worker_;
  const Program& solution_;
  const CaseRef& test_;
  Command command_;
  Limits limits_;
  InputFile input_;
  Capture output_;
  Execution execution_;
  std::optional<Mismatch> mismatch_;
  std::string transcript_;
  std::string source_line_;
};

Referee::Referee(Toolchain& toolchain, const Problem& problem, const Limits& limits)
    : limits_(limits) {
  if (problem.interactive && !problem.interactor) {
    throw Error(problem.name + " is interactive, but has no interactor; give one with " +
                "--interactor, or put one in " + shown_path(problem.save.interactor));
  }
  for (const ProgramSpec& checker : problem.checkers) {
    checkers_.push_back(build(toolchain, problem, checker, "checker"));
  }
  if (problem.interactor) {
    interactor_ = build(toolchain, problem, *problem.interactor, "interactor");
  }
}

Referee::BuiltArbiter Referee::build(Toolchain& toolchain, const Problem& problem,
                                     const ProgramSpec& arbiter, std::string_view role) const {
  Limits limits = helper_limits;
  limits.cpu_seconds =
      problem.limits.checker_seconds.value_or(std::max(5.0, 2 * limits_.cpu_seconds));
  const Program program = toolchain.build_helper(arbiter.source, role);
  return {program.command(limits), arbiter.protocol, program.allowed(limits)};
}

CaseResult Referee::judge(Worker& worker, const Program& solution, const CaseRef& test,
                          Wanted wanted) const {
  try {
    return Trial(*this, worker, solution, test).hold(wanted);
  } catch (const std::runtime_error& error) {
    return {{Verdict::JE, error.what()}, test};
  }
}

InputFile open_input(const std::string& file, const CaseSettings& settings) {
  const bool blanks_count = settings.comparison.spacing == Comparison::Spacing::same;
  return {file, blanks_count ? InputFile::Form::as_saved : InputFile::Form::tidied};
}

}  // namespace judge
