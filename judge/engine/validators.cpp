#include "engine/validators.hpp"

#include <fmt/core.h>

#include "core/grading.hpp"
#include "problem/package.hpp"

namespace judge {
namespace {

Words arguments_for(const fs::path& validator, const CaseSettings& settings) {
  Words arguments;
  for (const auto& [name, words] : settings.validator_arguments) {
    if (name.empty() || name == validator.stem() || name == validator.filename()) arguments = words;
  }
  return Command{arguments}.with(settings.solution_arguments).words;
}

}  // namespace

Validators::Validators(Workshop& workshop, const Problem& problem) {
  for (const fs::path& source : input_validators_of(problem)) {
    try {
      validators_.push_back({source, workshop.toolchain.build_helper(source, "validator")});
    } catch (const Unavailable& reason) {
      workshop.observer.note(std::string("an input validator is skipped: ") + reason.what());
    }
  }
}

Validators::Validators(Workshop& workshop, const fs::path& source)
    : validators_{{source, workshop.toolchain.build_helper(source, "validator")}},
      zero_accepts_(true) {}

std::optional<std::string> Validators::objection(Worker& worker, const std::string& input,
                                                 const CaseSettings& settings) const {
  for (const auto& [source, program] : validators_) {
    const Descriptor file = open_for_reading(input);
    const Limits limits = program.allowed(helper_limits);
    const Execution execution = worker.runner.run(
        {program.command(helper_limits).with(arguments_for(source, settings)), limits, &file});
    if (execution.exited() && execution.exit_status == 42) continue;
    if (execution.succeeded() && zero_accepts_) continue;
    return fmt::format(
        "{} rejects it: {}", source.filename().string(),
        helper_failure(execution, limits)
            .value_or("exit status 0, and a package's validator must accept with 42"));
  }
  return std::nullopt;
}

}  // namespace judge
