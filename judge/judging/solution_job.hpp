#pragma once

#include <string>

#include "execution/capture.hpp"
#include "execution/input_file.hpp"
#include "execution/runner.hpp"
#include "model/test_case.hpp"
#include "toolchain/program.hpp"

namespace judge {

// Inputs are tidied unless blanks count, where a CR or a byte order mark may be meant.
InputFile open_input(const std::string& file, const CaseSettings& settings);

// The job that runs a solution on the input as the case asks: with its arguments and its files, and
// on the standard streams or named files.
Job solution_job(const Program& solution, const Limits& limits, const TestCase& test,
                 const InputFile& input, const Capture& output);

// If the job was to leave its output in a file, puts that into `output`. False if there is none.
bool collect_output(const Job& job, const Execution& execution, const Capture& output);

}  // namespace judge
