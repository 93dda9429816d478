#include <fmt/core.h>

#include "execution/capture.hpp"
#include "execution/faults.hpp"
#include "workspace/new_cases/helper.hpp"

namespace judge {
namespace {

Words arguments_for(const ProgramSpec& validator, const CaseSettings& settings) {
  Words arguments;
  for (const auto& [name, words] : settings.validator_arguments) {
    if (name.empty() || validator.is_called(name)) arguments = words;
  }
  append(arguments, settings.solution_arguments);
  return arguments;
}

constexpr const char* overview_file = "overview.log";

}  // namespace

std::optional<std::string> Validators::objection_of(const Validator& validator, Worker& worker,
                                                    const std::string& file, const Words& arguments,
                                                    const TestCase& test, std::string* log) const {
  const auto& [spec, program] = validator;
  const InputFile given(
      file, test.settings->validates_tidied ? InputFile::Form::tidied : InputFile::Form::as_saved);
  const bool is_grammar = program.language != nullptr && program.language->is_grammar;
  Job job = program.job(is_grammar ? Words() : arguments, limits_, {&given.descriptor()});
  if (job.in.empty() && fs::is_directory(spec.source)) job.in.push_back({spec.source});
  if (!test.files.empty()) job.in.push_back({test.files});
  if (log != nullptr) job.out = {overview_file};
  const Execution execution = worker.runner.run(job);
  if (log != nullptr && execution.files.contains(overview_file)) {
    *log += read_start(execution.files.at(overview_file), mib);
  }
  if (execution.exited() && execution.exit_status == 42) return std::nullopt;
  // A validator that could not do its work has not rejected anything.
  if (const auto fault = find_fault(execution, job.limits);
      fault && fault->verdict != Verdict::RTE) {
    throw Error("the validator {} failed: {}", shown_path(spec.source), fault->message);
  }
  if (execution.succeeded() && (spec.protocol == Protocol::testlib || is_grammar)) {
    return std::nullopt;
  }
  return fmt::format("{} rejects it: {}", spec.source.filename().string(),
                     helper_failure(execution, job.limits)
                         .value_or("exit status 0, and a package's validator must accept with 42"));
}

Validators::Validators(Context& context, const std::vector<ProgramSpec>& specs) {
  for (const ProgramSpec& spec : specs) {
    try {
      validators_.push_back({spec, context.toolchain.build_helper(spec, "validator")});
    } catch (const Unavailable& reason) {
      if (spec.named_by_user) throw;
      context.observer.note(std::string("a validator is skipped: ") + reason.what());
    }
  }
}

std::optional<std::string> Validators::objection(Worker& worker, const std::string& input,
                                                 const TestCase& test) const {
  for (const Validator& validator : validators_) {
    const Words arguments = arguments_for(validator.spec, *test.settings);
    if (auto found = objection_of(validator, worker, input, arguments, test)) return found;
  }
  return std::nullopt;
}

std::optional<std::string> Validators::answer_objection(Worker& worker,
                                                        const TestCase& test) const {
  for (const Validator& validator : validators_) {
    const InputFile input(test.input, InputFile::Form::as_saved);
    Words arguments{input.path()};
    append(arguments, test.settings->answer_validator_arguments);
    if (auto found = objection_of(validator, worker, test.answer, arguments, test)) return found;
  }
  return std::nullopt;
}

std::string Validators::overview_log(Worker& worker, const TestCase& test) const {
  std::string log;
  for (const Validator& validator : validators_) {
    if (!contains(validator.program.sources, "testlib.h", last_part)) continue;
    Words arguments = arguments_for(validator.spec, *test.settings);
    append(arguments, {"--testOverviewLogFileName", overview_file});
    objection_of(validator, worker, test.input, arguments, test, &log);
  }
  return log;
}

}  // namespace judge
