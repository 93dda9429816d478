#include "shape/learn/learn.hpp"

#include <functional>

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

// If there are cursors on tests, they read all blocks but the first.
Layout with_lines(const Reading& reading, std::vector<Cursor> starts, std::vector<Cursor> tests) {
  Layout layout{reading.blocks, !tests.empty()};
  for (std::size_t index = 0; index < layout.blocks.size(); ++index) {
    Tokens& lines = layout.lines.emplace_back();
    for (Cursor& cursor : layout.has_tests&& index > 0 ? tests : starts) {
      BlockReader(layout.blocks[index], index).read(cursor, &lines);
    }
  }
  return layout;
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
  const bool has_size_of_own = size == 1 && better.blocks.size() > 2 &&
                               std::ranges::any_of(better.variables, &Variable::is_used);
  if (reading.cost >= cost_to_beat && !has_size_of_own) return std::nullopt;
  return with_lines(better.blocks.empty() ? reading : better, cursors, tests);
}

}  // namespace

InputLine InputLine::of(std::string_view text) {
  Tokens tokens;
  split_tokens(text, tokens);
  InputLine line{text, tokens.size(), 0};
  for (std::size_t column = 0; column < std::min(tokens.size(), longest_tuple); ++column) {
    if (!scaled_number(tokens[column])) line.word_columns |= 1U << column;
  }
  return line;
}

std::string_view InputLine::token(std::size_t column) const {
  std::string_view token = text.substr(0, 0);
  for (std::size_t passed = 0; passed <= column; ++passed) {
    const auto* start = std::find_if_not(token.end(), text.end(), is_blank);
    token = {start, std::find_if(start, text.end(), is_blank)};
  }
  return token;
}

bool BlockReader::read(Cursor& cursor, Tokens* seen) {
  using enum LayoutBlock::Rows;
  auto& [rest, scope] = cursor;
  Value rows = block_.rows == one ? 1 : scope(block_.count);
  if (block_.rows == to_the_end) rows = static_cast<Value>(rest.size());
  std::vector<std::string_view> parts;
  if (block_.rows == between_commas && rows > 0) {
    if (rest.empty() ||
        static_cast<Value>((parts = split_at_commas(rest[0].text)).size()) != rows) {
      return false;
    }
    rest = rest.subspan(1);
  }
  if (rows < 0 || (parts.empty() && rows > static_cast<Value>(rest.size()) + 1)) return false;
  most_rows = std::max<std::size_t>(most_rows, rows);
  for (Value row = 0; row < rows; ++row) {
    scope.item = row + 1;
    if (block_.scalars == 0 && block_.length && scope(*block_.length) == 0) continue;
    if (parts.empty() && rest.empty()) return false;
    const InputLine line = parts.empty() ? rest[0] : InputLine::of(parts[row]);
    if (parts.empty()) rest = rest.subspan(1);
    if (!fits(line, scope)) return false;
    if (seen != nullptr) seen->push_back(line.text);
  }
  return true;
}

bool BlockReader::fits(const InputLine& line, Scope& scope) {
  ++lines;
  most_tokens = std::max(most_tokens, line.size);
  fewest_tokens = std::min(fewest_tokens, line.size);
  has_commas = has_commas || (line.word_columns != 0 && contains(line.text, ","));
  ever_words |= line.word_columns;
  ever_numbers |= ~line.word_columns;
  if (line.size < block_.scalars || line.size == 0) return false;
  if (block_.rows == LayoutBlock::Rows::one || block_.form == LayoutBlock::Form::list) {
    for (std::size_t column = 0; column < block_.scalars; ++column) {
      const std::string_view token = line.token(column);
      scope.values[place_of(index_, column)] = scaled_number(token).value_or(token.size());
    }
  }
  if (block_.width) {
    return line.size == 1 && static_cast<Value>(line.text.size()) == scope.values[*block_.width];
  }
  if (block_.form == LayoutBlock::Form::tuple) return line.size == block_.scalars;
  if (block_.form == LayoutBlock::Form::list) {
    return !block_.length ||
           scope(*block_.length) == static_cast<Value>(line.size - block_.scalars);
  }
  constexpr std::size_t most_kinds = 12;
  const bool is_tag = line.token(0).size() == 1 || (line.word_columns & 1) != 0;
  return is_tag && line.size <= longest_tuple &&
         sizes_.emplace(line.token(0), line.size).first->second == line.size &&
         sizes_.size() <= most_kinds;
}

std::optional<Shape> learn_open_shape(const std::vector<std::string_view>& examples) {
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
  std::optional<Layout> layout = layout_of_tests(cursors, plain.cost);
  if (!layout && !plain.blocks.empty()) layout = with_lines(plain, cursors, {});
  return layout ? std::optional(shape_with_fields(*layout)) : std::nullopt;
}

}  // namespace judge
