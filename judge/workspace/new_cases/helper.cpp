#include "workspace/new_cases/helper.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.hpp"
#include "base/hash.hpp"
#include "execution/faults.hpp"
#include "judging/solution.hpp"

namespace judge {

Helper::Helper(Toolchain& toolchain, const ProgramSpec& spec, std::string_view role,
               const Limits& limits)
    : label_(fmt::format("the {} {}", role, shown_path(spec.source))),
      program_(toolchain.build_helper(spec, role)),
      limits_(limits) {}

Helper::Product Helper::run(Worker& worker, const Words& arguments,
                            const std::string& written_file) const {
  Product product{Capture(limits_.output_bytes)};
  Job job = program_.job(arguments, limits_, {nullptr, &product.output.descriptor()});
  if (!written_file.empty()) {
    job.streams = {};
    job.out = {written_file};
  }
  finish(worker, job, product);
  return product;
}

Helper::Product Helper::answer(Worker& worker, const std::string& input,
                               const TestCase& test) const {
  Product product{Capture(limits_.output_bytes)};
  const InputFile file = open_input(input, *test.settings);
  Job job = solution_job(program_, limits_, test, file, product.output);
  // Where solutions use named files, a reference may use those or the standard streams.
  if (!program_.call) job.streams = {&file.descriptor(), &product.output.descriptor()};
  finish(worker, job, product);
  return product;
}

void Helper::finish(Worker& worker, const Job& job, Product& product) const {
  const Execution execution = worker.runner.run(job);
  product.cpu_ms = execution.usage.cpu_ms;
  if (const auto failure = helper_failure(execution, job.limits)) {
    product.failure = label_ + " failed: " + *failure;
  } else if (execution.says(&CrashWords::in_thread)) {
    product.failure = label_ + " failed in a thread: " + shortened(execution.errors, 2000);
  } else if (!execution.files.empty() && product.output.size() > 0) {
    product.output =
        Capture::of(read_start(execution.files.begin()->second, job.limits.output_bytes));
  } else if (product.output.size() == 0 && !collect_output(job, execution, product.output)) {
    product.failure = label_ + " wrote no " + job.out[0];
  }
  product.output.seal();
}

Helper build_reference(Toolchain& toolchain, const Problem& problem, Limits limits) {
  const ProgramSpec& spec = problem.reference.value();
  const std::string label = "the reference " + shown_path(spec.only_source());
  if (!spec.note.empty()) toolchain.observer().note(spec.note);
  Build build = build_for(toolchain, problem, spec);
  if (!build.program) throw Error("{} does not compile:\n{}", label, trim(build.errors));
  limits.memory_mib =
      std::max(limits.memory_mib, static_cast<std::int64_t>(problem.limits.memory_mib.value_or(0)));
  return {label, std::move(*build.program), limits};
}

Helper::Product reference_answer(Worker& worker, const Helper& reference,
                                 const CaseJudge& case_judge, const std::string& input,
                                 TestCase test) {
  if (!case_judge.is_interactive()) return reference.answer(worker, input, test);
  test.input = input;
  test.answer.clear();
  try {
    return {Capture::of(case_judge.interactor_output(worker, reference.program(), test))};
  } catch (const Error& failure) {
    return {Capture(), failure.what()};
  }
}

void use_seeded_cases(Context& context, Problem& problem, const std::string& range) {
  const std::size_t dash = range.find('-');
  const auto first = parse_number<std::uint64_t>(range.substr(0, dash));
  const auto last = parse_number<std::uint64_t>(range.substr(dash + 1));
  if (!first || !last || *last < *first || *last - *first >= 100'000) {
    throw Error("--seeds needs FIRST-LAST, with at most 100,000 seeds, not '{}'", range);
  }
  if (problem.stress_generators.empty() || problem.stress_generators[0].generator.is_stub) {
    throw Error("--seeds needs a generator; name one with --generator");
  }
  const GeneratorCall& call = problem.stress_generators[0];
  const Helper generator(context.toolchain, call.generator, "generator");
  std::optional<Helper> reference;
  if (!problem.is_heuristic() && !problem.is_interactive() && problem.reference &&
      !problem.reference->is_stub) {
    reference = build_reference(context.toolchain, problem);
  }

  const std::string folder = hash_of(problem.folder.native()) + "-seeds/";
  problem.cases.assign(*last - *first + 1, nullptr);
  context.workers.for_each(problem.cases.size(), [&](Worker& worker, std::size_t index) {
    TestCase test{.name = fmt::format("{:04}", *first + index), .settings = problem.settings};
    context.observer.status("generating " + test.name);
    // Named by their bytes, so that judges with other generators can share the folder.
    const auto keep = [&](const Helper::Product& made) {
      if (made.failure) throw Error("on seed {}, {}", test.name, *made.failure);
      const std::string text = made.output.text();
      return context.toolchain.cache().place_with(folder + hash_of(text), text);
    };
    test.input = keep(
        generator.run(worker, call.arguments_for(*first + index, GeneratorCall::largest_size)));
    if (reference) test.answer = keep(reference->answer(worker, test.input, test));
    if (problem.is_heuristic()) test.scoring = scorers_scoring();
    problem.cases[index] = make_case(std::move(test));
  });
  problem.drop_groups();
  problem.is_scored = problem.is_heuristic();
  problem.missing_cases.clear();
}

}  // namespace judge
