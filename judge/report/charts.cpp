#include "report/exports.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "base/printable.hpp"
#include "base/units.hpp"
#include "report/terminal.hpp"

namespace judge {
namespace {

constexpr double chart_width = 960;
constexpr double row_height = 22;

// Maps the values from `least` to `most` onto the pixels from `from` to `to`.
struct LogScale {
  double least;
  double most;
  double from;
  double to;

  double operator()(double value) const {
    return from +
           (to - from) * std::log(std::clamp(value, least, most) / least) / std::log(most / least);
  }
};

std::string tail_of(const std::string& name, std::size_t longest) {
  return name.size() > longest ? "..." + name.substr(name.size() - longest + 3) : name;
}

std::string svg(double height, std::string_view label, const std::string& shapes) {
  return fmt::format("<svg viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"{}\">\n{}</svg>\n",
                     chart_width, height, label, shapes);
}

std::string svg_line(std::string_view classes, double x1, double y1, double x2, double y2) {
  return fmt::format(
      "<line class=\"{}\" x1=\"{:.1f}\" y1=\"{:.1f}\" x2=\"{:.1f}\" y2=\"{:.1f}\"/>\n", classes, x1,
      y1, x2, y2);
}

std::string svg_text(double x, double y, std::string_view anchor, std::string_view text) {
  return fmt::format("<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\">{}</text>\n", x, y + 4,
                     anchor, printable_markup(text));
}

std::string svg_box(std::string_view tone, double x, double y, double width, double height,
                    std::string_view tip) {
  return fmt::format(
      "<rect class=\"{}\" x=\"{:.1f}\" y=\"{:.1f}\" width=\"{:.1f}\" "
      "height=\"{:.1f}\"><title>{}</title></rect>\n",
      tone, x, y, width, height, printable_markup(tip));
}

}  // namespace

std::string_view tone_of(Colour colour) {
  if (colour == Colour::yellow) return "open";
  return colour == Colour::green ? "good" : "bad";
}

std::string time_chart(const RunResult& run) {
  if (run.cases.empty()) return {};
  constexpr double left = 70;
  constexpr std::size_t most_bars = 400;
  const double limit_ms = run.limits.cpu_seconds * 1000;
  const LogScale y_of{0.1, limit_ms * 2, 170, 5};
  std::string shapes;
  for (int power = -1; std::pow(10, power) < limit_ms / 2; ++power) {
    const double ms = std::pow(10, power);
    shapes += svg_line("rule", left, y_of(ms), chart_width, y_of(ms)) +
              svg_text(left - 6, y_of(ms), "end", duration_text(ms));
  }
  // With more cases than bars, a bar stands for its slowest, and is red if any failed.
  const std::size_t bars = std::min(run.cases.size(), most_bars);
  const double step = std::min((chart_width - left) / static_cast<double>(bars), 40.0);
  for (std::size_t bar = 0; bar < bars; ++bar) {
    const std::size_t first = bar * run.cases.size() / bars;
    const auto group =
        std::span(run.cases).subspan(first, (bar + 1) * run.cases.size() / bars - first);
    const CaseResult& slowest = *std::ranges::max_element(
        group, {}, [](const CaseResult& result) { return result.usage.cpu_ms; });
    const bool failed = std::ranges::any_of(group, is_failure, &CaseResult::verdict);
    const double top = std::min(y_of(slowest.usage.cpu_ms), y_of.from - 2);
    shapes += svg_box(tone_of(failed ? Colour::red : colour_of(slowest.verdict)),
                      left + step * static_cast<double>(bar), top, step * 0.8, y_of.from - top,
                      fmt::format("{}: {}, {}", slowest.test->name, name_of(slowest.verdict),
                                  duration_text(slowest.usage.cpu_ms)));
  }
  shapes += svg_line("bad limit", left, y_of(limit_ms), chart_width, y_of(limit_ms)) +
            svg_text(left - 6, y_of(limit_ms), "end",
                     "limit " + number_text(run.limits.cpu_seconds) + " s");
  return svg(180, "CPU time of each case against the limit", shapes);
}

std::string ratio_chart(const Timing& timing) {
  std::vector<CaseTiming> rows{{"all cases", timing.total, timing.ratio}};
  rows.insert(rows.end(), timing.cases.begin(),
              timing.cases.begin() + std::min<std::ptrdiff_t>(std::ssize(timing.cases), 40));
  double reach = 1.1 + timing.threshold;
  for (const CaseTiming& row : rows) reach = std::max({reach, row.ratio.high, 1 / row.ratio.low});
  const LogScale x_of{1 / reach, reach, 270, 640};
  const double bottom = row_height * static_cast<double>(rows.size() + 1);
  const double band_start = x_of(1 / (1 + timing.threshold));
  const auto side = [&](bool is_higher) {
    return name_of(is_higher == timing.more_is_better ? Change::better : Change::worse,
                   timing.measure);
  };
  std::string shapes =
      svg_box("band", band_start, row_height, x_of(1 + timing.threshold) - band_start,
              bottom - row_height, "threshold") +
      svg_line("rule", x_of(1), row_height, x_of(1), bottom) +
      svg_text(x_of(1), 10, "middle", "1") +
      svg_text(x_of.from, 10, "start", fmt::format("{:.2f} {}", 1 / reach, side(false))) +
      svg_text(x_of.to, 10, "end", fmt::format("{} {:.2f}", side(true), reach));
  double y = row_height / 2;
  for (const auto& [name, typical, ratio] : rows) {
    y += row_height;
    const std::string_view tone = tone_of(colour_of(timing.finding_for(ratio)));
    shapes += svg_text(0, y, "start", tail_of(name, 40)) +
              svg_line(tone, x_of(ratio.low), y, x_of(ratio.high), y) +
              fmt::format("<circle class=\"{}\" cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"3.5\"/>\n", tone,
                          x_of(ratio.value), y) +
              svg_text(660, y, "start", ratio_text(ratio)) +
              svg_text(chart_width, y, "end",
                       amount_text(typical.before, timing.measure) + " → " +
                           amount_text(typical.after, timing.measure));
  }
  return svg(bottom, "New over old, with intervals", shapes);
}

std::string submission_chart(const Verification& verification) {
  const double limit_ms = verification.limits.cpu_seconds * 1000;
  const double margin_ms = limit_ms * verification.too_slow_margin;
  const LogScale x_of{std::min(1.0, limit_ms / 100), margin_ms * 2, 330, 870};
  std::string shapes;
  double y = row_height / 2;
  for (const SubmissionCheck& check : verification.submissions) {
    if (!check.run || check.run->cases.empty()) continue;
    y += row_height;
    const std::optional<TimeBound>& upper = check.upper_bound;
    const double ms =
        std::max(check.run->slowest_ms(), upper && std::isfinite(upper->ms) ? upper->ms : 0);
    const std::string time = (upper && upper->was_stopped ? "over " : "") + duration_text(ms);
    shapes += svg_text(0, y, "start", tail_of(check.name, 50)) +
              svg_box(tone_of(colour_of(check.run->verdict())), x_of.from, y - 7,
                      std::max(x_of(ms) - x_of.from, 2.0), 14, check.name + ": " + time) +
              svg_text(chart_width, y, "end", time);
  }
  y += row_height;
  const double room_from = x_of(limit_ms / verification.accepted_margin);
  return svg(y, "Each submission's slowest time against the limit",
             svg_box("band", room_from, row_height, x_of(margin_ms) - room_from, y - row_height,
                     "the margins") +
                 shapes + svg_line("bad limit", x_of(limit_ms), row_height, x_of(limit_ms), y) +
                 svg_text(x_of(limit_ms), 10, "middle",
                          "limit " + number_text(verification.limits.cpu_seconds) + " s"));
}

}  // namespace judge
