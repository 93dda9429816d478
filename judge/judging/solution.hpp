#pragma once

#include <string>

#include "execution/capture.hpp"
#include "model/problem.hpp"
#include "model/test_case.hpp"
#include "toolchain/program.hpp"
#include "toolchain/toolchain.hpp"

namespace judge {

// What the package says about the program if it is one of its submissions, and else the program.
ProgramSpec spec_for(const Problem& problem, const ProgramSpec& program);

// Builds a solution as the problem asks: with the files that it includes, and within its limits on
// languages and on the size of code. Breaking those is a compile error.
Build build_for(Toolchain& toolchain, const Problem& problem, const ProgramSpec& program,
                const BuildOptions& options = {});

// Differs whenever an included file, the grader or the function to call does.
std::string included_fingerprint(const Problem& problem);

// Inputs are tidied unless blanks count, where a CR or a byte order mark may be meant.
InputFile open_input(const std::string& file, const CaseSettings& settings);
inline std::string text_as_given(const std::string& file, const CaseSettings& settings) {
  return read_file(open_input(file, settings).path(), helper_limits.output_bytes);
}

// A checker wants the answer to exist, so a case without one gives an empty file.
inline InputFile open_answer(const TestCase& test) {
  return open_input(test.answer.empty() ? "/dev/null" : test.answer, *test.settings);
}

// The job that runs a solution on the input as the case asks: with its arguments and its files, and
// on the standard streams or named files.
Job solution_job(const Program& solution, const Limits& limits, const TestCase& test,
                 const InputFile& input, const Capture& output);

// If the job was to leave its output in a file, puts that into `output`. False if there is none.
bool collect_output(const Job& job, const Execution& execution, const Capture& output);

}  // namespace judge
