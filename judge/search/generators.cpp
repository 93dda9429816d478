#include "search/generators.hpp"

#include "search/input_tester.hpp"

namespace judge {

std::vector<StressGenerator> build_generators(OpenProblem& open) {
  const std::vector<GeneratorCall>& calls = open.problem().stress_generators;
  std::vector<StressGenerator> generators;
  for (const GeneratorCall& call : calls) {
    const ProgramSpec& spec = call.generator;
    if (spec.is_stub) continue;
    generators.push_back(
        {calls.size() == 1 ? "gen" : spec.source.stem().string(),
         {open.context().toolchain, spec, "generator", stress_helper_limits(open.limits())},
         call});
  }
  return generators;
}

}  // namespace judge
