#pragma once

#include <optional>

#include "model/problem.hpp"

namespace judge {

// What the user asks for in place of the problem's own rules.
struct Overrides {
  std::optional<double> cpu_seconds;
  std::optional<double> memory_mib;
  std::optional<double> output_mib;
  std::optional<Comparison::Spacing> spacing;
  std::optional<long double> tolerance;
  std::optional<ProgramSpec> checker;
  std::optional<ProgramSpec> interactor;
  std::string reference;  // Each of these three is a source, or empty.
  std::string validator;
  std::string generator;

  void apply_to(Problem& problem) const;
};

}  // namespace judge
