#pragma once

#include <string>
#include <vector>

#include "workspace/new_cases/helper.hpp"
#include "workspace/open_problem.hpp"

namespace judge {

struct StressGenerator {
  std::string name;
  Helper helper;
  GeneratorCall call;
};

// None if the problem has none, or only the template that it was started with.
std::vector<StressGenerator> build_generators(OpenProblem& open);

}  // namespace judge
