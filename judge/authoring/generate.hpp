#pragma once

#include <cstddef>

#include "judging/context.hpp"
#include "model/problem.hpp"

namespace judge {

struct GenerationCounts {
  std::size_t made = 0;
  std::size_t current = 0;
  std::size_t removed = 0;
};

enum class OnDrift { fail, update_checksums };

// Brings the generated cases in line with the recipe, doing only what is stale.
GenerationCounts generate_cases(Context& context, const Problem& problem,
                                OnDrift on_drift = OnDrift::fail);

}  // namespace judge
