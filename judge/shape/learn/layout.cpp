#include "shape/learn/layout.hpp"

#include "shape/learn/layout_reader.hpp"

namespace judge {
namespace {

bool are_at_end(const std::vector<Cursor>& cursors) {
  return std::ranges::all_of(cursors, [](const Cursor& cursor) { return cursor.rest.empty(); });
}

// Finds the reading with the lowest cost, which is the one with the shortest description.
class LayoutSearch {
 public:
  using Test = std::function<bool(const Reading&, const std::vector<Cursor>&)>;

  explicit LayoutSearch(Test is_complete, double most_cost = costs::unexplained,
                        bool sees_part = false)
      : is_complete_(std::move(is_complete)), best_{.cost = most_cost}, sees_part_(sees_part) {}

  // The result has no blocks if no reading is complete.
  Reading best(const Reading& start, const std::vector<Cursor>& cursors) {
    extend(start, cursors);
    return best_;
  }

 private:
  void extend(const Reading& reading, const std::vector<Cursor>& cursors) {
    constexpr std::size_t most_work = 20'000'000;
    if (reading.cost >= best_.cost) return;
    if (!reading.blocks.empty() && is_complete_(reading, cursors)) best_ = reading;
    if (reading.cost + costs::least_block >= best_.cost || reading.blocks.size() == most_blocks ||
        work_ > most_work) {
      return;
    }
    std::vector<Step> steps = next_steps(reading, cursors, sees_part_, best_.cost, work_);
    // What explains most comes first, so that a good reading soon rules out the rest.
    std::ranges::stable_sort(steps, {}, [&](const Step& step) {
      return (step.reading.cost - reading.cost) / static_cast<double>(step.lines);
    });
    for (const Step& step : steps) extend(step.reading, step.cursors);
  }

  Test is_complete_;
  Reading best_;
  bool sees_part_;
  std::size_t work_ = 0;
};

// A cursor on each test, if the blocks after the first read every test of every example.
std::optional<std::vector<Cursor>> split_tests(const std::vector<LayoutBlock>& blocks,
                                               const std::vector<Cursor>& after_head) {
  std::vector<Cursor> tests;
  for (Cursor cursor : after_head) {
    for (Value count = cursor.scope.values[0]; count > 0; --count) {
      const std::span<const InputLine> before = cursor.rest;
      for (std::size_t index = 1; index < blocks.size(); ++index) {
        if (!BlockReader(blocks[index], index).read(cursor)) return std::nullopt;
      }
      if (before.size() == cursor.rest.size()) return std::nullopt;
      constexpr std::size_t most_tests_of_example = 100;
      if (count <= static_cast<Value>(most_tests_of_example)) {
        tests.push_back({before.first(before.size() - cursor.rest.size()), cursor.scope});
      }
    }
    if (!cursor.rest.empty()) return std::nullopt;
  }
  return tests;
}

// `heads` are the cursors before the first block, and `tests` those of the other blocks.
Layout with_lines(Layout layout, std::vector<Cursor> heads, std::vector<Cursor> tests = {}) {
  layout.lines.resize(layout.blocks.size());
  layout.scopes.reserve(heads.size() + tests.size());
  const auto read = [&](Cursor& cursor, std::size_t first, std::size_t last) {
    Scope& scope = layout.scopes.emplace_back();
    for (std::size_t index = first; index < last; ++index) {
      BlockReader(layout.blocks[index], index).read(cursor, [&](const InputLine& line) {
        layout.lines[index].push_back({line.text, &scope});
      });
    }
    scope = cursor.scope;
  };
  for (Cursor& cursor : heads) read(cursor, 0, layout.tests ? 1 : layout.blocks.size());
  for (Cursor& cursor : tests) read(cursor, 1, layout.blocks.size());
  return layout;
}

// Whether one line of a test gives the size of another.
bool has_size_of_own(const std::vector<LayoutBlock>& blocks) {
  for (std::size_t index = 2; index < blocks.size(); ++index) {
    const auto is_own = [&](std::optional<FieldId> place) {
      return place >= place_of(1, 0) && place < place_of(index, 0);
    };
    const LayoutBlock& block = blocks[index];
    if (is_own(block.width) || is_own(block.count.field) ||
        (block.length && is_own(block.length->field))) {
      return true;
    }
  }
  return false;
}

// The first tests suggest where the others start, and all together then settle the layout.
std::optional<Layout> layout_of_tests(const std::vector<Cursor>& cursors, double cost_to_beat) {
  if (cursors[0].rest.empty() || cursors[0].rest[0].size > 3) return std::nullopt;
  const std::size_t size = cursors[0].rest[0].size;
  Reading head{
      {{.scalars = size}}, {}, costs::tests + costs::single_token * static_cast<double>(size)};
  for (std::size_t column = 1; column < size; ++column) head.variables.push_back({column, false});
  std::vector<Cursor> bodies = cursors;
  BlockReader reader(head.blocks[0], 0);
  if (!std::ranges::all_of(bodies, [&](Cursor& body) { return reader.read(body); }) ||
      reader.ever_words != 0) {
    return std::nullopt;
  }
  std::vector<Cursor> firsts = bodies;
  std::erase_if(firsts, [](const Cursor& body) { return body.scope.values[0] < 1; });
  if (std::ranges::none_of(firsts, [](const Cursor& body) { return body.scope.values[0] > 1; })) {
    return std::nullopt;
  }

  const auto splits = [&](const Reading& reading, const std::vector<Cursor>&) {
    return reading.blocks.size() > 1 && split_tests(reading.blocks, bodies);
  };

  const Reading reading =
      LayoutSearch(splits, std::min(costs::unexplained, cost_to_beat + costs::worth_of_own_size),
                   true)
          .best(head, firsts);
  if (reading.blocks.empty()) return std::nullopt;
  const std::vector<Cursor> tests = split_tests(reading.blocks, bodies).value();
  const auto is_whole = [&](const Reading& other, const std::vector<Cursor>& ends) {
    return are_at_end(ends) && other.blocks.back().rows != LayoutBlock::Rows::to_the_end &&
           splits(other, ends);
  };
  const Reading better = LayoutSearch(is_whole).best(head, tests);
  if (reading.cost >= cost_to_beat && (size > 1 || !has_size_of_own(better.blocks))) {
    return std::nullopt;
  }
  return with_lines(
      {better.blocks.empty() ? reading.blocks : better.blocks, Expression{.field = 0}}, cursors,
      tests);
}

}  // namespace

std::optional<Layout> learn_layout(std::span<const std::string_view> examples) {
  std::vector<std::vector<InputLine>> lines;
  std::vector<Cursor> cursors;
  lines.reserve(examples.size());
  for (const std::string_view text : examples) {
    std::vector<InputLine>& own = lines.emplace_back();
    for (const std::string_view line : filled_lines(text)) own.push_back(InputLine::of(line));
    cursors.push_back({own, {Values(place_of(most_blocks, 0))}});
  }
  const Reading plain = LayoutSearch([](const Reading&, const std::vector<Cursor>& ends) {
                          return are_at_end(ends);
                        }).best({}, cursors);
  std::optional<Layout> of_tests = layout_of_tests(cursors, plain.cost);
  if (of_tests || plain.blocks.empty()) return of_tests;
  return with_lines({plain.blocks}, cursors);
}

}  // namespace judge
