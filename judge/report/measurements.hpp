#pragma once

#include <string>

#include "model/timing.hpp"
#include "model/worst_case.hpp"
#include "report/style.hpp"

namespace judge {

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
