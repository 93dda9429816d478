#include "judging/solution.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/file_text.hpp"
#include "base/hash.hpp"
#include "base/units.hpp"
#include "judging/drivers.hpp"

namespace judge {
namespace {

std::optional<std::string> refusal_of(const Problem& problem, const Sources& sources) {
  if (sources.language == nullptr) return std::nullopt;
  if (!problem.languages.empty() && !contains(problem.languages, sources.language->code())) {
    return fmt::format("it is in {}, and the problem allows only {}", sources.language->code(),
                       join(problem.languages, ", "));
  }
  double kib = 0;
  for (const std::string& file : files_of(sources.root)) {
    kib += static_cast<double>(fs::file_size(file)) / 1024;
  }
  if (kib <= problem.limits.code_kib.value_or(kib)) return std::nullopt;
  return fmt::format("it has {:.1f} KiB of code, and the problem allows {}", kib,
                     number_text(problem.limits.code_kib.value()));
}

// As a program, unless the user's grader or the judge's driver is to call it.
Build build_as_it_is_written(Toolchain& toolchain, const Problem& problem, ProgramSpec spec,
                             const BuildOptions& options) try {
  ProgramSpec with_flags = spec;
  append(with_flags.flags, options.flags);
  spec.driver = driver_for(toolchain, problem, with_flags, options.reach);
  return toolchain.build_solution(spec, options);
} catch (const NoMain& fault) {
  return {.errors = fault.what()};
}

}  // namespace

ProgramSpec spec_for(const Problem& problem, const ProgramSpec& program) {
  const auto own =
      std::ranges::find(problem.submissions, full_path(program.source), &Submission::source);
  if (own == problem.submissions.end()) return program;
  ProgramSpec spec = own->program;
  append(spec.strangers, program.strangers);
  return spec;
}

Build build_for(Toolchain& toolchain, const Problem& problem, const ProgramSpec& program,
                const BuildOptions& options) {
  ProgramSpec spec = spec_for(problem, program);
  for (const std::string& flag : program.flags) {
    if (!contains(spec.flags, flag)) spec.flags.push_back(flag);
  }
  if (const ProgramSpec* tester = problem.tester_program()) {
    add_company(spec.strangers, tester->strangers);
  }
  if (problem.languages.empty() && !problem.limits.code_kib && problem.drivers.empty()) {
    return build_as_it_is_written(toolchain, problem, spec, options);
  }
  const Sources sources = toolchain.sources_of(spec);
  if (std::optional<std::string> refusal = refusal_of(problem, sources)) {
    return {.errors = *refusal};
  }
  auto driver = problem.drivers.find(sources.language == nullptr ? "" : sources.language->code());
  if (driver == problem.drivers.end()) driver = problem.drivers.find("default");
  if (driver == problem.drivers.end()) {
    return build_as_it_is_written(toolchain, problem, spec, options);
  }

  // Even an executable finds those files in its folder, and may load them.
  add_company(spec.strangers, problem.strangers);
  spec.driver = driver->second;
  spec.driver.authors = problem.strangers;
  Build build = toolchain.build_solution(spec, options);
  if (!build.program) return build;
  for (const fs::path& part : spec.driver.parts) {
    build.program->files.push_back({part, fs::is_directory(part) ? "" : part.filename()});
  }
  return build;
}

std::string included_fingerprint(const Problem& problem) {
  Words parts =
      mapped(problem.drivers, [](const auto& entry) { return fingerprint_of(entry.second); });
  if (problem.grader) parts.push_back(content_stamp(problem.grader->source));
  if (!problem.function.empty()) parts.push_back(problem.function);
  return hash_of_parts(parts);
}

InputFile open_input(const std::string& file, const CaseSettings& settings) {
  const bool blanks_count = settings.comparison.spacing == Comparison::Spacing::same;
  return {file, blanks_count ? InputFile::Form::as_saved : InputFile::Form::tidied};
}

Job solution_job(const Program& solution, const Limits& limits, const TestCase& test,
                 const InputFile& input, const Capture& output) {
  const CaseSettings& settings = *test.settings;
  Job job = solution.job(settings.solution_arguments, limits,
                         {&input.descriptor(), &output.descriptor()});
  if (solution.call) {
    const Capture arguments =
        Capture::of(input_for(*solution.call, read_file(input.path(), helper_limits.output_bytes)));
    job.own_input = std::make_shared<Descriptor>(open_for_reading(arguments.path()));
    job.streams.input = job.own_input.get();
    return job;
  }
  if (!test.files.empty()) job.in.push_back({test.files});
  if (!settings.input_file.empty()) {
    job.in.push_back({input.path(), settings.input_file});
    job.streams.input = nullptr;
  }
  if (!settings.output_file.empty()) {
    job.out = {settings.output_file};
    job.streams.output = nullptr;
  }
  return job;
}

bool collect_output(const Job& job, const Execution& execution, const Capture& output) {
  if (job.out.empty()) return true;
  if (execution.files.empty()) return false;
  output.append(read_start(execution.files.begin()->second, job.limits.output_bytes));
  return true;
}

}  // namespace judge
