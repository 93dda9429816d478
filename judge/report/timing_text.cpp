#include "report/timing_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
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
      counts ? "counted exactly" : "95% interval from " + counted(timing.pairs, "pair"),
      number_text(timing.threshold * 100));
  return advice.empty() ? text : text + "    " + advice + '\n';
}

}  // namespace judge
