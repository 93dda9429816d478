#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "search/input_tester.hpp"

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
};

struct StressGenerator {
  std::string name;
  Helper helper;
  GeneratorCall call;
};

// Builds the problem's generators for stress. It is an error if it has none.
std::vector<StressGenerator> build_generators(OpenProblem& open);

// Each run's seed and size follow from its number, and the lowest failing run wins, so a seed
// gives the same failure with any number of jobs.
StressResult stress(Context& context, const InputTester& tester,
                    const std::vector<StressGenerator>& generators, const StressPlan& plan);

}  // namespace judge
