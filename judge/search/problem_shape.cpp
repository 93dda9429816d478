#include "search/problem_shape.hpp"

#include <fmt/format.h>

#include <array>

#include "base/hash.hpp"
#include "base/printable.hpp"
#include "judging/solution.hpp"
#include "search/input_tester.hpp"
#include "workspace/new_cases/helper.hpp"

namespace judge {
namespace {

constexpr std::size_t largest_example = 4 * mib;
constexpr std::size_t most_example_bytes = 16 * mib;

Examples affordable_cases(OpenProblem& open) {
  const std::vector<CaseRef>& cases = open.problem().cases;
  std::vector<std::pair<std::size_t, std::size_t>> sizes;  // Each with its case's index.
  sizes.reserve(cases.size());
  for (const CaseRef& test : cases) sizes.emplace_back(fs::file_size(test->input), sizes.size());
  std::ranges::sort(sizes);
  Examples examples(cases.size());
  Words left_out;
  // Small examples show the layout and large ones the bounds, so the two ends take turns.
  for (std::size_t turn = 0, room = most_example_bytes; turn < sizes.size(); ++turn) {
    const auto [size, index] = sizes[turn % 2 == 0 ? turn / 2 : sizes.size() - 1 - turn / 2];
    const TestCase& test = *cases[index];
    if (size > std::min(room, largest_example)) {
      left_out.push_back(test.name);
      continue;
    }
    room -= size;
    examples[index] = {read_file(open_input(test.input, *test.settings).path()), test.name};
  }
  std::erase_if(examples, [](const Example& example) { return example.case_name.empty(); });
  if (!left_out.empty()) {
    open.context().observer.note(
        "a search takes cases of up to 4 MiB, and 16 MiB in all, so it leaves out {}",
        listed(left_out));
  }
  return examples;
}

void add_generated(OpenProblem& open, double seconds, Examples& examples) try {
  Context& context = open.context();
  const std::vector<StressGenerator> generators = build_generators(open);
  if (generators.empty()) return;
  constexpr std::array sizes{1,  1,  1,  2,  2,  3,  3,  4,   5,   7,   10,  15,
                             20, 30, 40, 50, 60, 75, 90, 100, 100, 100, 100, 100};
  std::vector<std::optional<std::string>> made(sizes.size());
  try {
    const CutOff cut_off(context.workers, seconds);
    context.workers.for_each(sizes.size(), [&](Worker& worker, std::size_t index) {
      const StressGenerator& generator = generators[index % generators.size()];
      const Helper::Product product =
          generator.helper.run(worker, generator.call.arguments_for(index + 1, sizes.at(index)));
      if (product.failure) throw Error(*product.failure);
      if (product.output.size() <= largest_example) made[index] = product.output.text();
    });
  } catch (const OutOfTime&) {
    context.observer.note("the generator is slow, so the shape is learned from its smaller inputs");
  }
  for (std::optional<std::string>& text : made) {
    if (text) examples.push_back({std::move(*text)});
  }
} catch (const Error& error) {
  open.context().observer.note("the shape is learned without the generator: {}", error.what());
}

bool may_count_tests(const Shape& shape) {
  const Range& first = shape.fields[0].range;
  return shape.blocks.size() > 1 && !shape.blocks[0].rows && shape.blocks[0].kinds[0].size() == 1 &&
         !shape.tests && first.is_exact() && first.low.value == Expression{1};
}

std::string guess_comment(const Shape& shape) {
  return fmt::format(
      "# A guess ({}) until you edit it or delete this line. Check the lower bounds too.",
      hash_of(shape_text(shape)).substr(0, 8));
}

}  // namespace

Examples examples_of(OpenProblem& open, double generator_seconds) {
  Examples examples = affordable_cases(open);
  add_generated(open, generator_seconds, examples);
  return examples;
}

std::optional<ProblemShape> edited_shape(const Problem& problem) {
  const fs::path& file = problem.shape.empty() ? problem.save.shape : problem.shape;
  // `judge shape > FILE` finds that file there already, and empty.
  if (problem.shape.empty() && trim(read_start(file, 100)).empty()) return std::nullopt;
  const std::string text = read_text(file);
  ProblemShape found{parse_shape(text, shown_path(file)), "from " + shown_path(file), false};
  if (contains(text, guess_comment(found.shape))) {
    found.shape.set_source(Source::guessed);
    found.origin += ", as it was learned";
  }
  return found;
}

std::string shape_file_text(const ProblemShape& shape) {
  return fmt::format("# The shape of the inputs, {}.{}\n{}", printable(shape.origin),
                     shape.shape.is_guess()
                         ? " The statement may say otherwise.\n" + guess_comment(shape.shape)
                         : "",
                     shape_text(shape.shape));
}

std::optional<ProblemShape> learned_shape(const Examples& examples,
                                          std::optional<std::string_view> failing_input) {
  auto all =
      mapped(examples, [](const Example& example) { return std::string_view(example.text); });
  const std::size_t generated = std::ranges::count(examples, "", &Example::case_name);
  Words sources;
  if (all.size() > generated) sources.push_back(counted(all.size() - generated, "case"));
  if (generated > 0) sources.push_back(counted(generated, "generated input"));
  if (failing_input) {
    all.push_back(*failing_input);
    sources.emplace_back("the failing input");
  }
  std::optional<Shape> shape = learn_shape(all);
  if (!shape) return std::nullopt;
  return ProblemShape{std::move(*shape), "learned from " + join(sources, " and ")};
}

ProblemShape require_shape(OpenProblem& open, const Examples& examples) {
  if (std::optional<ProblemShape> edited = edited_shape(open.problem())) return *edited;
  open.context().observer.status("learning the shape of the inputs");
  if (std::optional<ProblemShape> learned = learned_shape(examples)) {
    if (may_count_tests(learned->shape)) {
      open.context().observer.note(
          "the first line is always 1; if it counts tests, raise it in a saved shape, "
          "and put the line `{} tests:` after it",
          learned->shape.fields[0].name);
    }
    return *learned;
  }

  throw Error("{}; write a shape for --shape, or name a --generator",
              examples.empty()
                  ? "there is no case to learn the inputs' shape from"
                  : "the inputs of " + open.problem().name + " fit no shape that the judge knows");
}

}  // namespace judge
