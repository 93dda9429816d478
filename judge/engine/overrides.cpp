#include "engine/overrides.hpp"

#include <map>

namespace judge {
namespace {

Comparison overridden(Comparison comparison, const Overrides& overrides) {
  if (overrides.spacing == Comparison::Spacing::same) return {.spacing = *overrides.spacing};
  if (overrides.spacing) {
    comparison.spacing = *overrides.spacing;
    comparison.case_sensitive = true;
  }
  if (overrides.tolerance) {
    comparison.absolute_tolerance = comparison.relative_tolerance = overrides.tolerance;
  }
  return comparison;
}

void override_comparison(Problem& problem, const Overrides& overrides) {
  using Settings = std::shared_ptr<const CaseSettings>;
  std::map<Settings, Settings> replacements;
  const auto replace = [&](Settings& settings) {
    Settings& replacement = replacements[settings];
    if (!replacement) {
      CaseSettings changed = *settings;
      changed.comparison = overridden(changed.comparison, overrides);
      replacement = std::make_shared<CaseSettings>(std::move(changed));
    }
    settings = replacement;
  };
  replace(problem.settings);
  for (TestCase& test : problem.cases) replace(test.settings);
  if (!problem.checkers.empty()) {
    problem.notes.emplace_back("--compare and --tolerance take the place of the problem's checker");
  }
  problem.checkers.clear();
}

}  // namespace

void Overrides::apply_to(Problem& problem) const {
  if (cpu_seconds) problem.limits.cpu_seconds = cpu_seconds;
  if (memory_mib) problem.limits.memory_mib = memory_mib;
  if (output_mib) problem.limits.output_mib = output_mib;
  if (spacing || tolerance) override_comparison(problem, *this);
  if (checker) problem.checkers = {*checker};
  if (interactor) {
    problem.interactor = interactor;
    problem.interactive = true;
  }
}

}  // namespace judge
