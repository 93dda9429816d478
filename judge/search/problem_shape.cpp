#include "search/problem_shape.hpp"

#include <fmt/format.h>

#include <array>

#include "base/hash.hpp"
#include "base/printable.hpp"
#include "judging/solution.hpp"
#include "search/input_tester.hpp"
#include "shape/instance.hpp"
#include "shape/statement/statement.hpp"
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
  return !shape.signature && shape.blocks.size() > 1 && !shape.blocks[0].rows &&
         shape.blocks[0].kinds[0].size() == 1 && !shape.tests && first.is_exact() &&
         first.low.value == Expression{1};
}

std::string guess_comment(const Shape& shape) {
  return fmt::format(
      "# A guess ({}) until you edit it or delete this line. Check the lower bounds too.",
      hash_of(shape_text(shape)).substr(0, 8));
}

std::vector<std::string_view> sample_inputs(const Page& page) {
  return mapped(page.samples,
                [](const Page::Sample& sample) { return std::string_view(sample.input); });
}

// A saved guess gives way to a statement that the user names.
std::optional<ProblemShape> shape_before_statement(OpenProblem& open) {
  const Problem& problem = open.problem();
  std::optional<ProblemShape> edited = edited_shape(problem);
  if (!edited || !problem.statement.is_named) return edited;
  if (edited->shape.is_guess() && problem.shape.empty()) return std::nullopt;
  open.context().observer.note("the shape {} takes the place of the statement's", edited->origin);
  return edited;
}

}  // namespace

std::string statement_text(const StatementFile& statement) {
  std::string text = read_file(statement.file, largest_statement);
  refuse_utf16(text, shown_path(statement.file));
  for (const auto& [placeholder, value] : statement.values) {
    text = replace_all(std::move(text), placeholder, value);
  }
  return text;
}

Page page_of(const StatementFile& statement) {
  return read_page(statement_text(statement), shown_path(statement.file));
}

bool gives_shape(const StatementFile& statement) {
  const Page page = page_of(statement);
  return !page.is_interactive && read_shape(page, sample_inputs(page));
}

std::optional<ProblemShape> stated_shape(OpenProblem& open, const Examples& examples,
                                         std::optional<std::string_view> failing_input) try {
  const Problem& problem = open.problem();
  if (problem.statement.file.empty()) return std::nullopt;
  const Page page = page_of(problem.statement);
  // An interactor's input is not the one that the statement describes.
  if (page.is_interactive || problem.is_interactive()) throw Error("the problem is interactive");
  std::vector<std::string_view> inputs = sample_inputs(page);
  if (inputs.empty() || !problem.statement.is_named) {
    for (const Example& example : examples) inputs.emplace_back(example.text);
  }
  std::optional<Shape> shape = read_shape(page, inputs);
  if (shape && failing_input) {
    const std::vector<Violation> broken = check(*shape, *failing_input);
    const auto is_of_guess = [](const Violation& each) { return each.source == Source::guessed; };
    if (!broken.empty() && std::ranges::all_of(broken, is_of_guess)) {
      inputs.push_back(*failing_input);
      shape = read_shape(page, inputs).value_or(*shape);
    }
  }
  if (!shape) {
    throw Error(page.input.empty() ? "it has no section on the input"
                                   : "no bound in it could be matched to a value of the input");
  }
  if (inputs.empty()) {
    open.context().observer.note("there is no sample to check the statement's reading against");
    shape->set_source(Source::guessed);
  }
  const bool is_cached =
      lies_in(problem.statement.file, open.context().toolchain.cache().place(""));
  return ProblemShape{
      std::move(*shape),
      "read from " + (is_cached ? "the statement" : shown_path(problem.statement.file)),
      Source::stated};
} catch (const Error& error) {
  if (open.problem().statement.is_named) {
    open.context().observer.note("the statement gives no shape: {}", error.what());
  }
  return std::nullopt;
}

std::optional<ProblemShape> given_shape(OpenProblem& open,
                                        std::optional<std::string_view> failing_input) {
  if (std::optional<ProblemShape> edited = shape_before_statement(open)) return edited;
  return open.problem().statement.file.empty()
             ? std::nullopt
             : stated_shape(open, affordable_cases(open), failing_input);
}

Words doubts_about(const ProblemShape& shape) {
  if (!shape.is_stated()) return {};
  Words doubts = mapped(shape.shape.unread,
                        [](const std::string& sentence) { return "not understood: " + sentence; });
  if (const Words names = shape.shape.guessed_names(); !names.empty()) {
    doubts.push_back("only guessed: " + listed(names));
  }
  return doubts;
}

std::string heading_of(const ProblemShape& shape) {
  if (shape.is_stated()) {
    return shape.origin + (shape.shape.is_guess() ? "; not confirmed" : "; confirmed");
  }
  return shape.origin;
}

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
  ProblemShape found{parse_shape(text, shown_path(file)), "from " + shown_path(file),
                     Source::written};
  if (contains(text, guess_comment(found.shape))) {
    found.shape.set_source(Source::guessed);
    found.origin += ", as it was learned";
  }
  return found;
}

std::string shape_file_text(const ProblemShape& shape) {
  const bool is_guess = shape.shape.is_guess();
  std::string text =
      fmt::format("# The shape of the inputs, {}.{}\n", printable(heading_of(shape)),
                  is_guess && !shape.is_stated() ? " The statement may say otherwise." : "");
  for (const std::string& doubt : doubts_about(shape)) text += "#   " + printable(doubt) + '\n';
  return text + (is_guess ? guess_comment(shape.shape) + '\n' : "") + shape_text(shape.shape);
}

std::optional<ProblemShape> learned_shape(const Problem& problem, const Examples& examples,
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
  std::optional<Shape> shape =
      problem.asks_for_function ? learn_function_shape(all) : learn_shape(all);
  if (!shape) return std::nullopt;
  return ProblemShape{std::move(*shape), "learned from " + join(sources, " and ")};
}

ProblemShape require_shape(OpenProblem& open, const Examples& examples) {
  if (std::optional<ProblemShape> edited = shape_before_statement(open)) return *edited;
  if (std::optional<ProblemShape> stated = stated_shape(open, examples)) return *stated;
  open.context().observer.status("learning the shape of the inputs");
  if (std::optional<ProblemShape> learned = learned_shape(open.problem(), examples)) {
    if (may_count_tests(learned->shape)) {
      open.context().observer.note(
          "the first line is always 1; if it counts tests, raise it in a saved shape, "
          "and put the line `{} tests:` after it",
          learned->shape.fields[0].name);
    }
    return *learned;
  }

  throw Error("{}; name {}a --generator, or write a shape for --shape",
              examples.empty()
                  ? "there is no case to learn the inputs' shape from"
                  : "the inputs of " + open.problem().name + " fit no shape that the judge knows",
              open.problem().statement.is_named ? "" : "a --statement or ");
}

}  // namespace judge
