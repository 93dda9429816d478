#pragma once

#include <string>

#include "model/result.hpp"
#include "model/verification.hpp"
#include "report/style.hpp"

namespace judge {

std::string limits_text(const Limits& limits);
// "477 ms (16% of the limit)".
std::string time_against_limit(double ms, const Limits& limits);
std::string run_totals(const RunResult& run);

// Each of these is whole lines, with the users' text made safe for a terminal.
std::string run_heading(const std::string& problem, const std::string& solution,
                        const Limits& limits, const Screen& screen);
std::string case_line(const CaseResult& result, const Screen& screen);
std::string evidence_text(const Evidence& evidence, const Screen& screen);
std::string run_summary(const RunResult& run, const Screen& screen, bool verbose = false);

std::string input_check_text(const InputCheck& check, const Screen& screen);
std::string submission_check_text(const SubmissionCheck& check, const Screen& screen);

std::string verification_summary(const Verification& verification, const Screen& screen);

}  // namespace judge
