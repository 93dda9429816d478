#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "search/generators.hpp"
#include "search/input_tester.hpp"
#include "search/problem_shape.hpp"

namespace judge {

struct StressPlan {
  std::uint64_t seed = 1;
  std::size_t runs = 0;
  double seconds = 0;
};

// Why a stress run ended early: the solution failed, or one of the programs around it did.
struct StressFailure {
  std::string call;  // Of the generator.
  Counterexample example;
  std::optional<std::string> helper_failure;
};

struct StressResult {
  std::size_t runs = 0;
  double seconds = 0;
  std::optional<StressFailure> failure;
  std::string slowest_call{};
  Usage slowest{};
  std::size_t rejected = 0;  // Inputs of the shape that the validator refused.
  std::string reached{};     // The sizes and values of the inputs that were judged.
};

// Where the inputs come from: the generators in turn, or else the shape.
struct InputSource {
  std::vector<StressGenerator> generators;
  std::optional<ProblemShape> shape{};
};

// Each run's seed and size follow from its number, and the lowest failing run wins, so a seed
// gives the same failure with any number of jobs.
StressResult stress(Context& context, const InputTester& tester, const InputSource& source,
                    const StressPlan& plan);

}  // namespace judge
