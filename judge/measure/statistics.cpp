#include "measure/statistics.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace judge {
namespace {

double mean_of(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

// Half the width of Student's 95% interval, where `kept` of the values are free to vary.
double margin_of(std::span<const double> values, std::size_t kept) {
  const double mean = mean_of(values);
  double squares = 0;
  for (const double value : values) squares += (value - mean) * (value - mean);
  return t_quantile(kept - 1) * std::sqrt(squares / static_cast<double>(kept * (kept - 1)));
}

}  // namespace

double t_quantile(std::size_t degrees_of_freedom) {
  constexpr std::array exact{12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365};
  if (degrees_of_freedom <= exact.size()) return exact.at(degrees_of_freedom - 1);
  // Fisher's series in 1/n, which is within 0.001 from here on.
  const double x = 1 / static_cast<double>(degrees_of_freedom);
  return 1.959964 + x * (2.372272 + x * (2.822499 + x * 2.555850));
}

Ratio paired_ratio(std::span<const Pair> pairs) {
  std::vector<double> logs;
  constexpr double tiny = 1e-9;  // A clock may read zero.
  for (const auto& [before, after] : pairs) {
    logs.push_back(std::log((after + tiny) / (before + tiny)));
  }
  std::ranges::sort(logs);
  const std::size_t kept = logs.size() - logs.size() / 5 * 2;
  const std::span<const double> middle = std::span(logs).subspan(logs.size() / 5, kept);
  const double centre = mean_of(middle);

  std::vector<double> winsorized = logs;
  for (double& value : winsorized) value = std::clamp(value, middle.front(), middle.back());
  const double margin = margin_of(winsorized, kept);
  return {std::exp(centre), std::exp(centre - margin), std::exp(centre + margin)};
}

double bounded_ratio(double ratio) {
  return std::clamp(ratio, 1 / largest_ratio, largest_ratio);
}

Ratio score_ratio(std::span<const Pair> pairs) {
  const auto count = static_cast<double>(pairs.size());
  const bool are_positive = std::ranges::all_of(
      pairs, [](const Pair& pair) { return pair.before > 0 && pair.after > 0; });
  double size = 1e-9;
  for (const Pair& pair : pairs) size += std::abs(pair.before) / count;
  std::vector<double> changes;
  for (const auto& [before, after] : pairs) {
    changes.push_back(are_positive ? std::log(after / before) : (after - before) / size);
  }
  const double mean = mean_of(changes);
  const double margin = margin_of(changes, changes.size());
  const auto ratio = [&](double change) {
    return bounded_ratio(are_positive ? std::exp(change) : 1 + change);
  };
  return {ratio(mean), ratio(mean - margin), ratio(mean + margin)};
}

// Stopping at the first interval that clears the threshold would inflate false alarms, so the
// interval must be narrow as well: against the threshold, or against a large change.
bool wants_more(std::span<const Pair> pairs, double threshold, bool out_of_time) {
  if (pairs.size() < (out_of_time ? 3 : 10)) return true;
  if (out_of_time) return false;
  const Ratio ratio = paired_ratio(pairs);
  const double margin = std::log(ratio.high / ratio.value);
  return classify(ratio, threshold) == Change::unclear ||
         margin > std::max(threshold / 2, std::abs(std::log(ratio.value)) / 5);
}

double median_of(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

}  // namespace judge
