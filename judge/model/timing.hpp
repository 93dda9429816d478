#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace judge {

// Two measurements that were taken back to back, and so share their noise.
struct Pair {
  double before = 0;
  double after = 0;
};

// After over before, with its 95% interval.
struct Ratio {
  double value = 1;
  double low = 1;
  double high = 1;
};

enum class Change { faster, slower, same, unclear };

constexpr std::string_view name_of(Change change) {
  constexpr std::array names{"faster", "slower", "same", "unclear"};
  return names.at(static_cast<std::size_t>(change));
}

// Slower and faster need the whole interval past the threshold, and same needs it all within.
// A threshold of 0.05 is 5%.
constexpr Change classify(const Ratio& ratio, double threshold) {
  const double slow = 1 + threshold;
  const double fast = 1 / slow;
  if (ratio.low > slow) return Change::slower;
  if (ratio.high < fast) return Change::faster;
  return ratio.low >= fast && ratio.high <= slow ? Change::same : Change::unclear;
}

enum class Measure { cpu_time, instructions };

struct CaseTiming {
  std::string name;
  Pair typical;  // Milliseconds or instructions.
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
  std::int64_t old_memory_kib = 0;
  std::int64_t new_memory_kib = 0;
  std::optional<double> startup_share;  // Of the time, what an empty program would take too.
  std::vector<CaseTiming> cases;        // Those that changed most come first.

  Change finding() const { return classify(ratio, threshold); }
  bool startup_dominates() const { return startup_share > 0.5; }
};

}  // namespace judge
