#include "report/worst_text.hpp"

#include <fmt/format.h>
#include <array>
#include <cmath>

#include "base/printable.hpp"
#include "base/units.hpp"
#include "report/terminal.hpp"
#include "report/timing_text.hpp"

namespace judge {
namespace {

std::string growth_text(double exponent) {
  constexpr std::array<std::pair<double, const char*>, 7> names{{{0.3, "hardly at all with n"},
                                                                 {0.75, "about as √n"},
                                                                 {1.25, "about as n, or n log n"},
                                                                 {1.7, "about as n√n"},
                                                                 {2.35, "about as n²"},
                                                                 {2.7, "about as n² √n"},
                                                                 {3.5, "about as n³"}}};
  const auto* name =
      std::ranges::find_if(names, [&](const auto& each) { return exponent < each.first; });
  return fmt::format("{}: {:.1f} times when all counts double",
                     name == names.end() ? "faster than n³" : name->second, std::exp2(exponent));
}

std::string against_cases(const WorstCase& worst, bool is_timed) {
  if (worst.costliest_case.empty()) return {};
  const std::string name = printable(worst.costliest_case);
  if (!worst.is_new) return "  nothing that it found costs more than the case " + name + '\n';
  const std::string time = is_timed ? ", which takes " + duration_text(worst.case_ms) : "";
  if (worst.is_counted && worst.work > 0 && worst.case_work > 0) {
    return fmt::format("  {} steps: {:.4g} times the work of the costliest case, {}{}\n",
                       amount_text(worst.work, Measure::instructions), worst.work / worst.case_work,
                       name, time);
  }
  if (!is_timed || worst.result.verdict == Verdict::RTE) return {};
  return fmt::format("  {}{:.4g} times the time of the costliest case, {}{}\n",
                     worst.result.stop == Stop::none ? "" : "at least ",
                     worst.result.usage.cpu_ms / std::max(worst.case_ms, 0.001), name, time);
}

}  // namespace

std::string worst_text(const WorstCase& worst, bool is_timed, const Screen& screen) {
  std::string text = fmt::format(
      "  {} in {:.1f} s{}\n", counted(worst.runs, "run"), worst.seconds,
      worst.rejected == 0 ? "" : fmt::format("; the validator rejected {}", worst.rejected));
  text += against_cases(worst, is_timed);
  if (worst.exponent) text += "  the work grows " + growth_text(*worst.exponent) + '\n';
  for (const auto& [name, share] : worst.places) {
    text += fmt::format("  {:3.0f}% of it is at {}\n", share * 100, printable(name));
  }
  if (!is_timed) return text;
  const CaseResult& result = worst.result;
  return text + fmt::format("{}  the worst input found takes {} and {}{}{}\n",
                            screen.badge(result.verdict),
                            time_against_limit(result.usage.cpu_ms, worst.limits),
                            memory_text(result.usage.memory_kib),
                            result.message.empty() ? "" : ": ", printable(result.message));
}

}  // namespace judge
