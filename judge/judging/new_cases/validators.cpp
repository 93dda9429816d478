#include "judging/new_cases/validators.hpp"

#include <fmt/core.h>

#include "execution/faults.hpp"
#include "execution/input_file.hpp"

namespace judge {
namespace {

Words arguments_for(const ProgramSpec& validator, const CaseSettings& settings) {
  Words arguments;
  for (const auto& [name, words] : settings.validator_arguments) {
    if (name.empty() || validator.is_called(name)) arguments = words;
  }
  return Command{arguments}.with(settings.solution_arguments).words;
}

}  // namespace

Validators::Validators(Context& context, const Problem& problem) {
  for (const ProgramSpec& spec : problem.validators) {
    try {
      validators_.push_back({spec, context.toolchain.build_helper(spec, "validator")});
    } catch (const Unavailable& reason) {
      if (spec.named_by_user) throw;
      context.observer.note(std::string("an input validator is skipped: ") + reason.what());
    }
  }
}

std::optional<std::string> Validators::objection(Worker& worker, const std::string& input,
                                                 const CaseSettings& settings) const {
  for (const auto& [spec, program] : validators_) {
    const InputFile file(input, InputFile::Form::as_saved);
    const Limits limits = program.allowed(helper_limits);
    const Execution execution =
        worker.runner.run({program.command(helper_limits).with(arguments_for(spec, settings)),
                           limits,
                           {&file.descriptor()}});
    if (execution.exited() && execution.exit_status == 42) continue;
    // A validator that could not do its work has not rejected anything.
    if (const auto fault = find_fault(execution, limits); fault && fault->verdict != Verdict::RTE) {
      throw Error(
          fmt::format("the validator {} failed: {}", shown_path(spec.source), fault->message));
    }
    if (execution.succeeded() && spec.protocol == Protocol::testlib) continue;
    return fmt::format(
        "{} rejects it: {}", spec.source.filename().string(),
        helper_failure(execution, limits)
            .value_or("exit status 0, and a package's validator must accept with 42"));
  }
  return std::nullopt;
}

}  // namespace judge
