#include "judging/new_cases/helper.hpp"

#include <fmt/core.h>

#include "execution/faults.hpp"
#include "judging/case_judge.hpp"

namespace judge {

Helper::Helper(Toolchain& toolchain, const fs::path& source, std::string_view role,
               const Limits& limits)
    : label_(fmt::format("the {} {}", role, shown_path(source))),
      program_(toolchain.build_helper(source, role)),
      limits_(limits) {}

Helper::Product Helper::run(Worker& worker, const Words& arguments, const Descriptor* input) const {
  const Limits allowed = program_.allowed(limits_);
  Product product{Capture(allowed.output_bytes)};
  const Execution execution = worker.runner.run(
      {program_.command(limits_).with(arguments), allowed, {input, &product.output.descriptor()}});
  if (const auto failure = helper_failure(execution, allowed)) {
    product.failure = label_ + " failed: " + *failure;
  }
  return product;
}

Helper::Product Helper::answer(Worker& worker, const std::string& input,
                               const CaseSettings& settings) const {
  return run(worker, settings.solution_arguments, &open_input(input, settings).descriptor());
}

}  // namespace judge
