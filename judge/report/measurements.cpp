#include "report/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "base/printable.hpp"
#include "base/text.hpp"
#include "base/units.hpp"

namespace judge {
namespace {

std::string changed_cases_text(const Timing& timing) {
  const std::span<const CaseTiming> shown =
      std::span(timing.cases).first(std::min<std::size_t>(timing.cases.size(), 5));
  std::size_t width = 0;
  for (const CaseTiming& test : shown) width = std::max(width, columns_of(test.name));
  std::string text = "  cases that changed most\n";
  for (const auto& [name, typical, ratio] : shown) {
    if (timing.measure == Measure::score && typical.before == typical.after) continue;
    text += fmt::format("    {:<{}}  {:>8} -> {:<8}  {}\n", printable(name), width,
                        amount_text(typical.before, timing.measure),
                        amount_text(typical.after, timing.measure), ratio_text(ratio));
  }
  return text;
}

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
    return fmt::format("  {} steps: {:.{}f} times the work of the costliest case, {}{}\n",
                       amount_text(worst.work, Measure::instructions), worst.work / worst.case_work,
                       worst.work < 100 * worst.case_work ? 2 : 0, name, time);
  }
  if (!is_timed || worst.result.verdict == Verdict::RTE) return {};
  return fmt::format("  {}{:.4g} times the time of the costliest case, {}{}\n",
                     worst.result.stop == Stop::none ? "" : "at least ",
                     worst.result.usage.cpu_ms / std::max(worst.case_ms, 0.001), name, time);
}

}  // namespace

std::string amount_text(double amount, Measure measure) {
  if (measure == Measure::cpu_time) return duration_text(amount);
  if (measure == Measure::score) return score_text(amount);
  if (amount < 1e6) return fmt::format("{:.0f}", amount);
  return amount < 1e9 ? fmt::format("{:.2f} M", amount / 1e6)
                      : fmt::format("{:.2f} G", amount / 1e9);
}

std::string_view measure_name(Measure measure) {
  constexpr std::array names{"CPU time", "instructions", "score"};
  return names.at(static_cast<std::size_t>(measure));
}

std::string wins_text(const Timing& timing) {
  return fmt::format("wins {}, loses {}, ties {}", timing.wins, timing.losses,
                     timing.cases.size() - timing.wins - timing.losses);
}

std::string ratio_text(const Ratio& ratio) {
  if (ratio.low == largest_ratio) return fmt::format("{} or more", largest_ratio);
  if (ratio.high == 1 / largest_ratio) return fmt::format("{} or less", 1 / largest_ratio);
  if (ratio.low == ratio.high) return fmt::format("{:.3f}", ratio.value);
  return fmt::format("{:.3f} ({:.3f} to {:.3f})", ratio.value, ratio.low, ratio.high);
}

std::string timing_advice(const Timing& timing) {
  if (timing.startup_dominates()) {
    return fmt::format(
        "Process start-up is about {:.0f}% of these times, which hides the difference; try "
        "--instructions.",
        std::min(*timing.startup_share, 1.0) * 100);
  }
  if (timing.finding() != Change::unclear) return {};
  if (timing.measure == Measure::score) {
    return "Any change is within the noise; more cases would narrow the interval.";
  }
  return "The noise is too large to tell; try a quieter machine, more --seconds, or "
         "--instructions.";
}

std::string timing_text(const Timing& timing, const Screen& screen) {
  const bool counts = timing.measure == Measure::instructions;
  const std::string advice = timing_advice(timing);
  std::string text =
      fmt::format("{}  {} -> {}\n", screen.paint(Colour::bold, printable(timing.problem)),
                  printable(timing.old_name), printable(timing.new_name));
  text += fmt::format("  {:<14}{} -> {} over {}\n", measure_name(timing.measure),
                      amount_text(timing.total.before, timing.measure),
                      amount_text(timing.total.after, timing.measure),
                      counted(timing.cases.size(), "case"));
  text += fmt::format("  {:<14}{} -> {}\n", "peak memory", memory_text(timing.old_memory_kib),
                      memory_text(timing.new_memory_kib));
  if (timing.measure == Measure::score) {
    text += fmt::format("  {:<14}{}\n", "new", wins_text(timing));
  }
  if (timing.measure != Measure::score || timing.wins + timing.losses > 0) {
    text += changed_cases_text(timing);
  }
  text += fmt::format(
      "{}  new/old {}, {}, threshold {}%\n",
      screen.paint(colour_of(timing.finding()), timing.finding_name()), ratio_text(timing.ratio),
      counts ? "counted exactly"
             : "95% interval from " +
                   counted(timing.pairs, timing.is_in_cycles ? "cycle count" : "pair"),
      number_text(timing.threshold * 100));
  return advice.empty() ? text : text + "    " + advice + '\n';
}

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
  return text + fmt::format("{}  the worst input found takes {} and {}{}\n",
                            screen.badge(result.verdict),
                            time_against_limit(result.usage.cpu_ms, worst.limits),
                            memory_text(result.usage.memory_kib),
                            preceded(": ", printable(result.message)));
}

}  // namespace judge
