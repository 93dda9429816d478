#include "shape/learn/learn.hpp"

namespace judge {
namespace {

using Rows = LayoutBlock::Rows;
using Form = LayoutBlock::Form;

struct CostedSize {
  Expression size;
  double cost;
};

class NextBlocks {
 public:
  NextBlocks(const Reading& reading, const std::vector<Cursor>& cursors, bool sees_part,
             double cost_to_beat)
      : reading_(reading), cursors_(cursors), sees_part_(sees_part), cost_to_beat_(cost_to_beat) {
    for (const Variable& variable : reading.variables) add_sizes(variable);
    add_forms({}, 0);
    for (const auto& [size, cost] : sizes_) {
      add_forms({Rows::counted, size}, cost);
      if (cost < costs::dearest_comma_count) {
        add_forms({Rows::between_commas, size}, cost + costs::comma_list);
      }
    }
    if (sees_part) return;
    const std::span<const InputLine> rest = cursors[0].rest;
    const Value alike =
        std::ranges::find_if(rest,
                             [&](const InputLine& line) { return line.size != rest[0].size; }) -
        rest.begin();
    if (alike > 3) add_forms({Rows::counted, {alike}}, costs::fixed_rows + fixed_cost());
    const auto is_longer = [&](const Cursor& cursor) { return cursor.rest.size() != rest.size(); };
    const auto is_over = [](const Cursor& cursor) { return cursor.rest.empty(); };
    if (std::ranges::any_of(cursors, is_longer) && std::ranges::none_of(cursors, is_over) &&
        !ends_with_sentinel()) {
      add_forms({Rows::to_the_end}, costs::rows_to_the_end + uncounted_cost());
    }
  }

  std::vector<Step> steps;
  std::size_t work = 0;

 private:
  void add_sizes(const Variable& variable) {
    const double cost = (variable.is_used ? costs::used_again : 0) +
                        (variable.is_text ? costs::length_of_text : 0) +
                        costs::later_place * static_cast<double>(variable.place);
    const Expression own{0, variable.place};
    for (const auto& [factor, addend, more] : costs::linear_sizes) {
      sizes_.push_back({Expression::linear(factor, variable.place, addend), cost + more});
    }
    sizes_.push_back({Expression::of(Operator::power, {2}, own), cost + costs::power_size});
    for (const Variable& other : reading_.variables) {
      if (other.place >= variable.place && !other.is_text) {
        sizes_.push_back(
            {Expression::of(Operator::times, own, {0, other.place}), cost + costs::product_size});
      }
    }
  }

  // If an earlier number counts nothing, a size that no token gives is probably a misreading.
  double uncounted_cost() const {
    const bool is_doubtful = std::ranges::any_of(reading_.variables, [](const Variable& variable) {
      return !variable.is_used && !variable.is_text;
    });
    return is_doubtful ? costs::unexplained : 0;
  }

  // One example alone cannot show that a size is always the same.
  double fixed_cost() const {
    return cursors_.size() > 1 ? costs::fixed_in_many_examples : uncounted_cost();
  }

  // Such lines end at a mark, which no shape can say, so invented inputs would lack it.
  bool ends_with_sentinel() const {
    return std::ranges::all_of(cursors_, [](const Cursor& cursor) {
      return !cursor.rest.empty() &&
             (cursor.rest.back().text.find_first_not_of("0 ") == std::string_view::npos ||
              is_one_of(cursor.rest.back().text, {"-1", "END", "#"}));
    });
  }

  // The block's first line, from the first example that has one.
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
    const double for_later = first->size > 1 && block.count.field && block.count.addend == 0
                                 ? costs::later_edges * static_cast<double>(*block.count.field)
                                 : 0;
    if (is_single) {
      cost += costs::single_after_run * static_cast<double>(std::ranges::count(
                                            reading_.blocks, Rows::counted, &LayoutBlock::rows));
    }
    const bool is_tuple = first->size <= longest_tuple &&
                          add(block, cost + for_later + costs::tuple +
                                         (is_single ? costs::single_token : costs::repeated_token) *
                                             static_cast<double>(first->size));
    if (block.rows == Rows::between_commas) return;
    if (is_tuple && first->size == 1) add_grids(block, cost, (first->word_columns & 1) != 0);
    add_lists(block, cost, first->size);
    if (!is_single && !is_tuple) add({block.rows, block.count, Form::tagged}, cost + costs::tagged);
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
        add(block, cost + (is_used ? costs::grid_of_used_size : costs::grid) +
                       costs::later_place * static_cast<double>(variable.place));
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
      const double base =
          cost + costs::list + costs::token_before_list * static_cast<double>(block.scalars);
      for (const auto& [size, more] : sizes_) {
        if (reading_.cost + (base + more) >= cost_to_beat_) continue;
        block.length = size;
        add(block, base + more + (size.field == block.count.field ? costs::square : 0));
      }
      for (std::size_t column = 0; column < block.scalars; ++column) {
        for (const Value times : {1, 2}) {
          block.length = Expression::linear(times, place_of(reading_.blocks.size(), column));
          add(block, base + (times == 2 ? costs::twice_own_size : 0));
        }
      }
    }
    block.scalars = 0;
    if (!is_single) {
      add({block.rows, block.count, Form::list, 0, Expression{0, item_number}},
          cost + costs::triangle);
    }
    if (first_size > longest_tuple) {
      add({block.rows, block.count, Form::list, 0, Expression{static_cast<Value>(first_size)}},
          cost + costs::fixed_length + (is_single ? fixed_cost() : 0));
    }
    if (!sees_part_ && block.rows != Rows::to_the_end) {
      add({block.rows, block.count, Form::list}, cost + costs::list_to_the_end + uncounted_cost());
    }
  }

  bool add(const LayoutBlock& block, double cost) {
    if (cost >= costs::unexplained) return false;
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
    // Two or three numbers a line are an edge or a point, even if some count always agrees.
    const bool is_plain = block.length && block.length == Expression{.field = block.length->field};
    const bool is_tuple_wide = block.form == Form::list && block.rows != Rows::one &&
                               reader.most_tokens <= (is_plain ? 3 : 6) &&
                               reader.fewest_tokens == reader.most_tokens;
    if (is_tuple_wide) cost += costs::list_like_tuple;
    if (reader.has_commas && !block.width) cost += costs::stray_commas;
    if (mixed != 0 && !block.width) cost += costs::words_among_numbers;
    steps.push_back({extended(block, cost, reader), std::move(cursors), reader.lines});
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
      variable.is_used = variable.is_used || block.uses(variable.place);
    }
    reading.blocks.push_back(block);
    return reading;
  }

  const Reading& reading_;
  const std::vector<Cursor>& cursors_;
  bool sees_part_;
  double cost_to_beat_;
  std::vector<CostedSize> sizes_;
};

}  // namespace

std::vector<Step> next_steps(const Reading& reading, const std::vector<Cursor>& cursors,
                             bool sees_part, double cost_to_beat, std::size_t& work) {
  NextBlocks next(reading, cursors, sees_part, cost_to_beat);
  work += next.work;
  return std::move(next.steps);
}

}  // namespace judge
