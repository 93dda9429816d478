#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/result.hpp"

namespace judge {

// Two measurements that were taken back to back, and so share their noise.
struct Pair {
  double before = 0;
  double after = 0;
};

// Ratios are kept within this factor of 1, so that they can be printed and drawn on a log scale.
constexpr double largest_ratio = 1000;

// After over before, with its 95% interval.
struct Ratio {
  double value = 1;
  double low = 1;
  double high = 1;
};

enum class Change { better, worse, same, unclear };

enum class Measure { cpu_time, instructions, score };

constexpr std::string_view name_of(Change change, Measure measure = Measure::cpu_time) {
  constexpr std::array of_time{"faster", "slower", "same", "unclear"};
  constexpr std::array of_score{"better", "worse", "same", "unclear"};
  return (measure == Measure::score ? of_score : of_time).at(static_cast<std::size_t>(change));
}

// Less is better here. Worse and better need the whole interval past the threshold, and same needs
// it all within. A threshold of 0.05 is 5%.
constexpr Change classify(const Ratio& ratio, double threshold) {
  const double slow = 1 + threshold;
  const double fast = 1 / slow;
  if (ratio.low > slow) return Change::worse;
  if (ratio.high < fast) return Change::better;
  return ratio.low >= fast && ratio.high <= slow ? Change::same : Change::unclear;
}

struct CaseTiming {
  std::string name;
  Pair typical;  // Milliseconds, instructions or the score.
  Ratio ratio;
};

// Two solutions, measured against each other on one problem.
struct Timing {
  std::string problem;
  std::string old_name;
  std::string new_name;
  Measure measure = Measure::cpu_time;
  double threshold = 0;
  std::size_t pairs = 0;
  Pair total;
  Ratio ratio;
  bool is_in_cycles = false;  // The ratios are, and the times are still in milliseconds.
  std::int64_t old_memory_kib = 0;
  std::int64_t new_memory_kib = 0;
  std::optional<double> startup_share;  // The part of the time that an empty program takes too.
  std::vector<CaseTiming> cases;        // Those that changed most come first.

  bool more_is_better = false;
  std::size_t wins = 0;  // The cases on which the new one scores better, and worse.
  std::size_t losses = 0;

  Change finding_for(const Ratio& part) const {
    return classify(more_is_better ? Ratio{1 / part.value, 1 / part.high, 1 / part.low} : part,
                    threshold);
  }
  Change finding() const { return finding_for(ratio); }
  std::string_view finding_name() const { return name_of(finding(), measure); }
  bool startup_dominates() const { return startup_share > 0.5; }
};

// What `judge worst` found.
struct WorstCase {
  struct Place {
    std::string name;  // Such as a.cpp:17.
    double share;      // Of the work.
  };

  CaseResult result;  // On the ordinary build.
  Limits limits;
  std::size_t runs = 0;
  std::size_t rejected = 0;  // By the validator.
  double seconds = 0;
  bool is_counted = false;  // Work is in blocks of code, and not in milliseconds.
  double work = 0;          // 0 if it failed before it could be counted.
  bool is_new = true;       // It costs more than any of the cases.
  std::string costliest_case{};
  double case_work = 0;
  double case_ms = 0;
  std::optional<double> exponent{};  // Of how the work grows with the counts.
  std::vector<Place> places{};
};

}  // namespace judge
