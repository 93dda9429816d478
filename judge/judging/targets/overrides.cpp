#include "judging/targets/overrides.hpp"

#include <utility>

namespace judge {
namespace {

void override_comparison(Comparison& comparison, const Overrides& overrides) {
  if (overrides.spacing == Comparison::Spacing::same) comparison = {};
  if (overrides.spacing) {
    comparison.spacing = *overrides.spacing;
    comparison.case_sensitive = true;
  }
  if (overrides.tolerance) {
    comparison.absolute_tolerance = comparison.relative_tolerance = overrides.tolerance;
  }
}

}  // namespace

void Overrides::apply_to(Problem& problem) const {
  if (cpu_seconds) problem.limits.cpu_seconds = cpu_seconds;
  if (memory_mib) problem.limits.memory_mib = memory_mib;
  if (output_mib) problem.limits.output_mib = output_mib;
  if (spacing || tolerance) {
    override_comparison(problem.settings->comparison, *this);
    for (const CaseRef& test : problem.cases) {
      override_comparison(test->settings->comparison, *this);
    }
    if (!std::exchange(problem.checkers, {}).empty()) {
      problem.unused.push_back({"--compare and --tolerance take the place of the problem's checker",
                                Unused::Kind::remark});
    }
    if (problem.interactive || interactor) {
      problem.unused.push_back(
          {"--compare and --tolerance have no effect: the interactor rules", Unused::Kind::remark});
    }
  }
  if (checker) problem.checkers = {*checker};
  if (interactor) problem.interactor = interactor;
  if (interactor) problem.interactive = true;
  if (!reference.empty()) problem.reference = {reference};
  if (!validator.empty()) problem.validators = {{validator, Protocol::testlib, true}};
  if (!generator.empty()) problem.stress_generators = {{{generator}}};
}

}  // namespace judge
