#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "model/measurements.hpp"

namespace judge {

// The 20% trimmed mean of the pairs' log ratios, with the interval of Tukey and McLaughlin.
// Trimming keeps a few disturbed runs from deciding anything. It needs two pairs or more.
Ratio paired_ratio(std::span<const Pair> pairs);

// The geometric mean of the pairs' ratios, with Student's interval. Nothing is trimmed, since a few
// ruined cases are a real loss. If a score is not above 0, it is 1 + the mean change / the mean
// size.
Ratio score_ratio(std::span<const Pair> pairs);

double bounded_ratio(double ratio);

// Whether to measure another pair: until the interval is tight or the time is up, and at least
// three.
bool wants_more(std::span<const Pair> pairs, double threshold, bool out_of_time);

double median_of(std::vector<double> values);

// The point that Student's t exceeds with probability 0.025.
double t_quantile(std::size_t degrees_of_freedom);

}  // namespace judge
