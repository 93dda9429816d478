#include "judging/solution_job.hpp"

#include "base/file_text.hpp"

namespace judge {

InputFile open_input(const std::string& file, const CaseSettings& settings) {
  const bool blanks_count = settings.comparison.spacing == Comparison::Spacing::same;
  return {file, blanks_count ? InputFile::Form::as_saved : InputFile::Form::tidied};
}

Job solution_job(const Program& solution, const Limits& limits, const TestCase& test,
                 const InputFile& input, const Capture& output) {
  const CaseSettings& settings = *test.settings;
  Job job{solution.command(limits).with(settings.solution_arguments),
          solution.allowed(limits),
          {&input.descriptor(), &output.descriptor()},
          solution.files};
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
