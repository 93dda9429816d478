#include "judging/new_cases/helper.hpp"

#include <fmt/core.h>

#include "execution/faults.hpp"
#include "judging/case_judge.hpp"

namespace judge {

Helper::Helper(Toolchain& toolchain, const ProgramSpec& spec, std::string_view role,
               const Limits& limits)
    : label_(fmt::format("the {} {}", role, shown_path(spec.source))),
      program_(toolchain.build_helper(spec, role)),
      limits_(limits) {}

Helper::Product Helper::run(Worker& worker, const Words& arguments, const Descriptor* input,
                            const std::string& files) const {
  const Limits allowed = program_.allowed(limits_);
  Product product{Capture(allowed.output_bytes)};
  Job job{
      program_.command(limits_).with(arguments), allowed, {input, &product.output.descriptor()}};
  if (!files.empty()) job.in = {{files}};
  const Execution execution = worker.runner.run(job);
  product.output.seal();
  if (const auto failure = helper_failure(execution, allowed)) {
    product.failure = label_ + " failed: " + *failure;
  }
  return product;
}

Helper::Product Helper::answer(Worker& worker, const std::string& input,
                               const CaseSettings& settings, const std::string& files) const {
  return run(worker, settings.solution_arguments, &open_input(input, settings).descriptor(), files);
}

}  // namespace judge
