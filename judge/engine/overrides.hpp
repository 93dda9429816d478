#pragma once

#include <optional>

#include "problem/problem.hpp"

namespace judge {

// What the user asks for in place of the problem's own rules.
struct Overrides {
  std::optional<double> cpu_seconds;
  std::optional<double> memory_mib;
  std::optional<double> output_mib;
  std::optional<Comparison::Spacing> spacing;
  std::optional<long double> tolerance;
  std::optional<Arbiter> checker;
  std::optional<Arbiter> interactor;

  void apply_to(Problem& problem) const;
};

}  // namespace judge
