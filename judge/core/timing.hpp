#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/statistics.hpp"

namespace judge {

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
  bool drowns_in_startup() const { return startup_share > 0.5; }
};

}  // namespace judge
