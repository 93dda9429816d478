#include "workspace/new_cases/seeded_cases.hpp"

#include <fmt/format.h>

#include "base/hash.hpp"
#include "workspace/new_cases/helper.hpp"

namespace judge {

void use_seeded_cases(Context& context, Problem& problem, const std::string& range) {
  const std::size_t dash = range.find('-');
  const auto first = parse_number<std::uint64_t>(range.substr(0, dash));
  const auto last = parse_number<std::uint64_t>(range.substr(dash + 1));
  if (!first || !last || *last < *first || *last - *first >= 100'000) {
    throw Error("--seeds needs FIRST-LAST, with at most 100,000 seeds, not '" + range + "'");
  }
  if (problem.stress_generators.empty() || problem.stress_generators[0].generator.is_stub) {
    throw Error("--seeds needs a generator; name one with --generator");
  }
  const GeneratorCall& call = problem.stress_generators[0];
  const Helper generator(context.toolchain, call.generator, "generator");
  std::optional<Helper> reference;
  if (problem.scorer.empty() && !problem.interactive && problem.reference &&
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
      if (made.failure) throw Error("on seed " + test.name + ", " + *made.failure);
      const std::string text = made.output.text();
      return context.toolchain.cache().place_with(folder + hash_of(text), text);
    };
    test.input = keep(
        generator.run(worker, call.arguments_for(*first + index, GeneratorCall::largest_size)));
    if (reference) test.answer = keep(reference->answer(worker, test.input, test));
    if (!problem.scorer.empty()) test.scoring = scorers_scoring();
    problem.cases[index] = std::make_shared<TestCase>(std::move(test));
    return Next::go_on;
  });
  problem.drop_groups();
  problem.is_scored = !problem.scorer.empty();
  problem.missing_cases.clear();
}

}  // namespace judge
