#include "shape/learn/next_blocks.hpp"

namespace judge {
namespace {

using Rows = LayoutBlock::Rows;
using Form = LayoutBlock::Form;

struct CostedAmount {
  Amount amount;
  double cost;
};

class NextBlocks {
 public:
  NextBlocks(const Reading& reading, const std::vector<Cursor>& cursors, bool sees_part,
             double cost_to_beat)
      : reading_(reading), cursors_(cursors), sees_part_(sees_part), cost_to_beat_(cost_to_beat) {
    for (const Variable& variable : reading.variables) add_amounts(variable);
    add_forms({}, 0);
    for (const auto& [amount, cost] : amounts_) {
      add_forms({Rows::counted, amount}, cost);
      if (cost < 0.4) add_forms({Rows::between_commas, amount}, cost + 0.5);
    }
    if (sees_part) return;
    const std::span<const InputLine> rest = cursors[0].rest;
    const Value alike =
        std::ranges::find_if(rest,
                             [&](const InputLine& line) { return line.size != rest[0].size; }) -
        rest.begin();
    if (alike > 3) add_forms({Rows::counted, {alike}}, 3 + fixed_cost());
    const auto is_longer = [&](const Cursor& cursor) { return cursor.rest.size() != rest.size(); };
    const auto is_over = [](const Cursor& cursor) { return cursor.rest.empty(); };
    if (std::ranges::any_of(cursors, is_longer) && std::ranges::none_of(cursors, is_over) &&
        !ends_with_sentinel()) {
      add_forms({Rows::to_the_end}, 6 + uncounted_cost());
    }
  }

  std::vector<Step> steps;
  std::size_t work = 0;

 private:
  void add_amounts(const Variable& variable) {
    // Of two counts that are equal, the first is taken first.
    const double cost = (variable.is_used ? 0.2 : 0) + (variable.is_text ? 0.6 : 0) +
                        0.001 * static_cast<double>(variable.place);
    for (const auto& [times, add, more] : {std::tuple{1, 0, 0.0},
                                           {1, -1, 0.5},
                                           {1, 1, 0.9},
                                           {2, 0, 0.9},
                                           {3, 0, 1.3},
                                           {2, 1, 1.4},
                                           {2, -1, 1.4},
                                           {1, -2, 1.4}}) {
      amounts_.push_back({{add, variable.place, times}, cost + more});
    }
    amounts_.push_back({{.of = variable.place, .is_power = true}, cost + 1.2});
    for (const Variable& other : reading_.variables) {
      if (other.place >= variable.place && !other.is_text) {
        amounts_.push_back({{0, variable.place, 1, other.place}, cost + 1.5});
      }
    }
  }

  // After a number that counts nothing, what has no count may well have been misread.
  double uncounted_cost() const {
    const bool is_doubtful = std::ranges::any_of(reading_.variables, [](const Variable& variable) {
      return !variable.is_used && !variable.is_text;
    });
    return is_doubtful ? unexplained : 0;
  }

  // Of a size that is the same in every example.
  double fixed_cost() const { return cursors_.size() > 1 ? 1 : uncounted_cost(); }

  bool ends_with_sentinel() const {
    return std::ranges::all_of(cursors_, [](const Cursor& cursor) {
      return !cursor.rest.empty() &&
             (cursor.rest.back().text.find_first_not_of("0 ") == std::string_view::npos ||
              is_one_of(cursor.rest.back().text, {"-1", "END", "#"}));
    });
  }

  // Of the block's first line in any example.
  std::optional<InputLine> first_line(const LayoutBlock& block) const {
    for (const auto& [rest, scope] : cursors_) {
      const bool is_counted = block.rows == Rows::counted || block.rows == Rows::between_commas;
      if (rest.empty() || (is_counted && scope(block.count) <= 0)) continue;
      return block.rows == Rows::between_commas
                 ? InputLine::of(rest[0].text.substr(0, rest[0].text.find(',')))
                 : rest[0];
    }
    return std::nullopt;
  }

  void add_forms(LayoutBlock block, double cost) {
    const std::optional<InputLine> first = first_line(block);
    const auto is_too_long = [&](const Cursor& cursor) {
      return cursor.scope(block.count) > static_cast<Value>(cursor.rest.size()) + 1;
    };
    if (!first || (block.rows == Rows::counted && std::ranges::any_of(cursors_, is_too_long))) {
      return;
    }
    const bool is_single = block.rows == Rows::one;
    block.scalars = first->size;
    // In "n m", it is m that counts the edges.
    const double for_later = first->size > 1 && block.count.of && block.count.add == 0
                                 ? -0.002 * static_cast<double>(*block.count.of)
                                 : 0;
    // Of two readings that differ only in that, the one with its single line first is likelier.
    if (is_single) {
      cost += 0.01 * static_cast<double>(
                         std::ranges::count(reading_.blocks, Rows::counted, &LayoutBlock::rows));
    }
    const bool is_tuple =
        first->size <= longest_tuple &&
        add(block,
            cost + for_later + 1 + (is_single ? 0.6 : 0.3) * static_cast<double>(first->size));
    if (block.rows == Rows::between_commas) return;
    if (is_tuple && first->size == 1) add_grids(block, cost, (first->word_columns & 1) != 0);
    add_lists(block, cost, first->size);
    if (!is_single && !is_tuple) add({block.rows, block.count, Form::tagged}, cost + 3.5);
  }

  void add_grids(LayoutBlock block, double cost, bool is_word) {
    for (const Variable& variable : reading_.variables) {
      block.width = variable.place;
      const auto is_long = [&](const Cursor& cursor) {
        return cursor.scope.values[variable.place] > 1;
      };
      // One number may have as many digits as another says by chance.
      const bool is_telling = is_word || block.rows != Rows::one || varies(variable.place) ||
                              cursors_[0].scope.values[variable.place] > 3;
      if (is_telling && std::ranges::any_of(cursors_, is_long)) {
        const bool is_used = variable.is_used || block.count.uses(variable.place);
        add(block, cost + (is_used ? 1.1 : 0.9) + 0.001 * static_cast<double>(variable.place));
      }
    }
  }

  bool varies(FieldId place) const {
    return std::ranges::any_of(cursors_, [&](const Cursor& cursor) {
      return cursor.scope.values[place] != cursors_[0].scope.values[place];
    });
  }

  void add_lists(LayoutBlock block, double cost, std::size_t first_size) {
    block.form = Form::list;
    const bool is_single = block.rows == Rows::one;
    for (block.scalars = 0; block.scalars <= std::min<std::size_t>(first_size, 3);
         ++block.scalars) {
      const double base = cost + 1.3 + 1.1 * static_cast<double>(block.scalars);
      for (const auto& [amount, more] : amounts_) {
        if (reading_.cost + (base + more) >= cost_to_beat_) continue;
        block.length = amount;
        // After "n m", n lines have m items each, even if the two are equal.
        add(block, base + more + (amount.of == block.count.of ? 0.01 : 0));
      }
      for (std::size_t column = 0; column < block.scalars; ++column) {
        for (const Value times : {1, 2}) {
          block.length = Amount{0, place_of(reading_.blocks.size(), column), times};
          add(block, base + 0.5 * static_cast<double>(times - 1));
        }
      }
    }
    block.scalars = 0;
    if (!is_single) add({block.rows, block.count, Form::list, 0, Amount{0, item_number}}, cost + 2);
    if (first_size > longest_tuple) {
      add({block.rows, block.count, Form::list, 0, Amount{static_cast<Value>(first_size)}},
          cost + 4 + (is_single ? fixed_cost() : 0));
    }
    if (!sees_part_ && block.rows != Rows::to_the_end) {
      add({block.rows, block.count, Form::list}, cost + 7 + uncounted_cost());
    }
  }

  bool add(const LayoutBlock& block, double cost) {
    if (cost >= unexplained) return false;
    BlockReader reader(block, reading_.blocks.size());
    std::vector<Cursor> cursors;
    for (const Cursor& cursor : cursors_) {
      const bool fits = reader.read(cursors.emplace_back(cursor));
      work += 10 + reader.most_rows;
      if (!fits) return false;
    }
    // A count that is never above 1 shows nothing.
    const bool shows_nothing = (block.rows != Rows::one && reader.most_rows < 2) ||
                               (block.form == Form::list && reader.most_tokens < block.scalars + 2);
    if (reader.lines == 0 || (shows_nothing && !sees_part_) ||
        (block.rows == Rows::between_commas && reader.most_rows < 2)) {
      return true;
    }
    const unsigned mixed = reader.ever_words & reader.ever_numbers & ((1U << block.scalars) - 1);
    if (block.form == Form::list && (reader.ever_words & ((1U << block.scalars) - 1)) != 0 &&
        block.length && block.length->of >= place_of(reading_.blocks.size(), 0)) {
      return true;
    }
    // Two or three numbers a line are an edge or a point, even if some count always agrees.
    const bool is_plain = block.length && block.length == Amount{.of = block.length->of};
    const bool is_tuple_wide = block.form == Form::list && block.rows != Rows::one &&
                               reader.most_tokens <= (is_plain ? 3 : 6) &&
                               reader.fewest_tokens == reader.most_tokens;
    if (is_tuple_wide) cost += 1.5;
    if (reader.has_commas && !block.width) cost += 2;
    steps.push_back({extended(block, cost + (mixed != 0 && !block.width ? 1.5 : 0), reader),
                     std::move(cursors), reader.lines});
    return true;
  }

  Reading extended(const LayoutBlock& block, double cost, const BlockReader& reader) const {
    Reading reading = reading_;
    reading.cost += cost;
    for (std::size_t column = 0; block.rows == Rows::one && !block.width && column < block.scalars;
         ++column) {
      const bool is_text = (reader.ever_words >> column & 1) != 0;
      if (!is_text || (reader.ever_numbers >> column & 1) == 0) {
        reading.variables.push_back({place_of(reading.blocks.size(), column), is_text});
      }
    }
    for (Variable& variable : reading.variables) {
      variable.is_used = variable.is_used || block.count.uses(variable.place) ||
                         block.width == variable.place ||
                         (block.length && block.length->uses(variable.place));
    }
    reading.blocks.push_back(block);
    return reading;
  }

  const Reading& reading_;
  const std::vector<Cursor>& cursors_;
  bool sees_part_;
  double cost_to_beat_;
  std::vector<CostedAmount> amounts_;
};

}  // namespace

std::vector<Step> next_steps(const Reading& reading, const std::vector<Cursor>& cursors,
                             bool sees_part, double cost_to_beat, std::size_t& work) {
  NextBlocks next(reading, cursors, sees_part, cost_to_beat);
  work += next.work;
  return std::move(next.steps);
}

}  // namespace judge
