#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "engine/prober.hpp"

namespace judge {

struct HuntPlan {
  std::uint64_t seed = 1;
  std::size_t runs = 0;
  double seconds = 0;
};

// Where a hunt ended early: the solution failed, or one of the programs around it did.
struct Catch {
  Words arguments;  // The generator's: its seed and size.
  Counterexample example;
  std::optional<std::string> helper_failure;
};

struct Hunt {
  std::size_t runs = 0;
  double seconds = 0;
  std::optional<Catch> caught;
};

// Each run's seed and size follow from its number, and the lowest failing run wins, so a seed
// gives the same catch with any crew.
Hunt hunt(Workshop& workshop, const Prober& prober, const Helper& generator, const HuntPlan& plan);

}  // namespace judge
