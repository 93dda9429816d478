#pragma once

#include <cstddef>

#include "engine/workshop.hpp"
#include "problem/problem.hpp"

namespace judge {

struct GenerationCounts {
  std::size_t made = 0;
  std::size_t current = 0;
  std::size_t removed = 0;

  bool changed() const { return made + removed > 0; }
};

enum class OnDrift { fail, update_checksums };

// Brings data/secret/generated in line with the recipe, doing only what is stale.
GenerationCounts generate_cases(Workshop& workshop, const Problem& problem,
                                OnDrift on_drift = OnDrift::fail);

// Gives an answer to each case that the user saved without one. Returns how many.
std::size_t answer_saved_cases(Workshop& workshop, const Problem& problem);

}  // namespace judge
