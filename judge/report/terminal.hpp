#pragma once

#include <string>

#include "model/measurements.hpp"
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
std::string evidence_text(const CaseResult& result, const Screen& screen);  // It may have none.
std::string run_summary(const RunResult& run, const Screen& screen, bool verbose = false);

// A compiler's errors, each led by the user's own line, as many as fit on the screen.
std::string errors_text(const std::string& said, const Screen& screen, bool verbose);
std::string warnings_text(const std::string& said, const Screen& screen);

std::string input_check_text(const InputCheck& check, const Screen& screen);
std::string submission_check_text(const SubmissionCheck& check, const Screen& screen);

std::string verification_summary(const Verification& verification, const Screen& screen);
// A line for each problem of a contest.
std::string contest_summary(const std::vector<Verification>& verifications, const Screen& screen);

std::string strength_text(const Strength& strength, const Screen& screen);
// "the cases catch 9 of 10 mutants (90%)", and what became of the others.
std::string strength_share(const Strength& strength);
Words strength_sentences(const Strength& strength);

constexpr Colour colour_of(Change change) {
  if (change == Change::unclear) return Colour::yellow;
  return change == Change::worse ? Colour::red : Colour::green;
}

// "12 ms", a score, or "1.20 M" for instructions.
std::string amount_text(double amount, Measure measure);

// "1.15 (1.12 to 1.18)".
std::string ratio_text(const Ratio& ratio);

// What the user should know before trusting the finding; often nothing.
std::string timing_advice(const Timing& timing);

std::string timing_text(const Timing& timing, const Screen& screen);

std::string_view measure_name(Measure measure);
std::string wins_text(const Timing& timing);

// `is_timed` is false if the search was interrupted before its find could be timed.
std::string worst_text(const WorstCase& worst, bool is_timed, const Screen& screen);

}  // namespace judge
