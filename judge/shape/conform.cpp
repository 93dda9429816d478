#include "shape/invent.hpp"

#include <array>
#include <utility>

#include "shape/edges.hpp"
#include "shape/traits.hpp"

namespace judge {
namespace {

// Mends an instance in the order of its fields, since the bounds of each follow from earlier ones.
class Conformer {
 public:
  Conformer(const Shape& shape, Random& random, const SizeChooser& choose_size)
      : shape_(shape),
        random_(random),
        choose_size_(choose_size),
        scope_(shape.empty_scope()),
        room_(shape.most_values) {}

  bool run(Instance& instance) {
    if (instance.empty()) instance.emplace_back(shape_);
    if (!conform_section(instance[0], 0)) return false;
    const Value tests = shape_.tests ? scope_(*shape_.tests) : 0;
    if (tests < 0 || tests > std::min(room_, most_tests)) return false;
    // New tests either share a sum evenly, or the first ones take all that they can.
    const Value first_even =
        !shape_.sums.empty() && random_.one_in(2) ? std::ssize(instance) : tests + 1;
    instance.resize(tests + 1, Section(shape_));
    if (!shape_.sums.empty()) assume_least_from(shape_.blocks[shape_.first_of_test].first_field());
    for (const Sum& sum : shape_.sums) {
      budgets_.push_back({&sum, scope_(sum.term), scope_(sum.most)});
    }
    for (Value test = 1; test <= tests; ++test) {
      for (Budget& budget : budgets_) {
        const Value kept_back = calculate(Operator::times, budget.least, tests - test);
        budget.for_test =
            test >= first_even ? budget.left / (tests - test + 1) : budget.left - kept_back;
      }
      if (!conform_test(instance[test], test)) return false;
      for (Budget& budget : budgets_) {
        budget.left = calculate(Operator::minus, budget.left, scope_(budget.sum->term));
      }
    }
    return std::ranges::all_of(budgets_, [](const Budget& budget) { return budget.left >= 0; });
  }

 private:
  static constexpr Value most_tests = 1'000'000;

  // How much of a sum over the tests is still free.
  struct Budget {
    const Sum* sum;
    Value least;  // What the smallest test takes.
    Value left;
    Value for_test = 0;  // What the current test may take.
  };

  void assume_least_from(FieldId first) {
    for (FieldId id = first; id < shape_.fields.size(); ++id) {
      const Field& field = shape_.fields[id];
      scope_.values[id] = scope_(field.measure().low);
      if (!scope_.runs.contains(id)) continue;
      const Range& other = shape_.block_of(id).rows ? *shape_.block_of(id).rows : field.range;
      scope_.runs[id].sum = calculate(Operator::times, scope_.values[id], scope_(other.low));
    }
  }

  // Whether the sums can be kept if the field has this value and all later ones their least.
  bool keeps_sums(FieldId id, Value value) {
    scope_.values[id] = value;
    assume_least_from(id + 1);
    const auto fits_test = [&](const Budget& budget) {
      return scope_(budget.sum->term) <= budget.for_test;
    };
    const auto fits_all_tests = [&](const Sum& sum) {
      return calculate(Operator::times, scope_(shape_.tests.value()), scope_(sum.term)) <=
             scope_(sum.most);
    };
    return shape_.is_in_test(id) ? std::ranges::all_of(budgets_, fits_test)
                                 : std::ranges::all_of(shape_.sums, fits_all_tests);
  }

  // Lowers the upper bound by bisection, which takes a sum's term to grow with its fields.
  Interval within_sums(FieldId id, Interval bounds) {
    if (shape_.sums.empty() || shape_.block_of(id).rows || keeps_sums(id, bounds.high)) {
      return bounds;
    }
    for (Value fitting = bounds.low; fitting < bounds.high;) {
      const Value middle = bounds.high - (bounds.high - fitting) / 2;
      if (keeps_sums(id, middle)) {
        fitting = middle;
      } else {
        bounds.high = middle - 1;
      }
    }
    return bounds;
  }

  // What the field's sum may be, if anything bounds it.
  std::optional<Interval> allowed_sum(FieldId id) {
    const std::optional<Range>& own = shape_.fields[id].sum;
    std::optional<Interval> allowed = own ? std::optional(scope_(*own)) : std::nullopt;
    for (const Budget& budget : budgets_) {
      if (!budget.sum->term.uses(id, Expression::Part::sum)) continue;
      assume_least_from(id + 1);
      scope_.runs[id].sum = 0;
      if (!allowed) allowed = {-largest_value, largest_value};
      allowed->high = std::min(allowed->high, budget.for_test - scope_(budget.sum->term));
    }
    return allowed;
  }

  bool conform_section(Section& section, std::size_t index) {
    section_ = &section;
    for (auto [block, end] = shape_.blocks_of(index); block < end; ++block) {
      if (!conform_block(block)) return false;
    }
    return true;
  }

  // Among thousands of new tests, some will be drawn with counts that do not go together.
  bool conform_test(Section& test, std::size_t index) {
    constexpr int most_draws = 10;
    const Value room = room_;
    for (int draw = 1; !conform_section(test, index); ++draw) {
      if (!choose_size_ || draw == most_draws || room_ < 0) return false;
      test = Section(shape_);
      room_ = room;
    }
    return true;
  }

  Value new_size(std::size_t key, Interval bounds) const {
    return choose_size_ ? choose_size_(key, bounds) : bounds.low;
  }

  // The present size, brought within the bounds. It is negative if they allow none.
  Value size_within(Interval bounds, std::size_t present, std::size_t key) const {
    if (bounds.low >= bounds.high) return bounds.low == bounds.high ? bounds.low : -1;
    return present == 0 ? new_size(key, bounds)
                        : std::clamp(static_cast<Value>(present), bounds.low, bounds.high);
  }

  bool conform_block(std::size_t index) {
    const Block& block = shape_.blocks[index];
    Values& kinds = section_->rows[index];
    const Value rows =
        block.rows ? size_within(scope_(*block.rows), kinds.size(), shape_.fields.size() + index)
                   : 1;
    if (rows < 0 || rows > room_) return false;
    kinds.resize(rows, unset);
    const auto last_kind = static_cast<Value>(block.kinds.size()) - 1;
    for (Value& kind : kinds) {
      kind = kind == unset ? random_.between(0, last_kind) : std::clamp<Value>(kind, 0, last_kind);
    }
    return include_needed_kinds(block, kinds) && conform_distinct_lines(block, kinds);
  }

  bool include_needed_kinds(const Block& block, Values& kinds) {
    if (block.kinds.size() == 1) return true;
    Field choice;
    for (Value kind = 0; kind < std::ssize(block.kinds); ++kind) {
      if (!shape_.fields[block.kinds[kind][0]].needed.empty()) choice.needed.push_back(kind);
    }
    Column column{std::move(kinds)};
    const bool is_mended = mend_symbols(choice, column, random_);
    kinds = std::move(column[0]);
    return is_mended;
  }

  // A line that repeats an earlier one is drawn again.
  bool conform_distinct_lines(const Block& block, const Values& kinds) {
    const Value room = room_;
    // There is too little room unless the repeats soon become few.
    std::size_t most_repeats = kinds.size() + 20;
    for (int draw = 0; conform_lines(block, kinds); ++draw, room_ = room) {
      const std::vector<std::size_t> repeats = repeated_lines(shape_, *section_, block);
      if (repeats.empty()) return true;
      if (repeats.size() >= most_repeats) return false;
      most_repeats = most_repeats > 40 ? most_repeats / 2 : most_repeats - 1;
      for (const FieldId id : block.key) {
        Column& column = section_->columns[id];
        for (const std::size_t row : repeats) {
          if (shape_.fields[id].is_scalar()) column[0][row] = unset;
          if (shape_.fields[id].length) column[row].assign(column[row].size() + draw % 2, unset);
        }
      }
    }
    return false;
  }

  bool conform_lines(const Block& block, const Values& kinds) {
    for (Value kind = 0; kind < std::ssize(block.kinds); ++kind) {
      const std::size_t count = std::ranges::count(kinds, kind);
      first_of_line_ = block.kinds[kind][0];
      for (const FieldId id : block.kinds[kind]) {
        const Field& field = shape_.fields[id];
        Column& column = section_->columns[id];
        if (!conform_column(id, count) || !mend_symbols(field, column, random_) ||
            (field.is_symmetric && !mirror(column))) {
          return false;
        }
        if (!block.rows) scope_.values[id] = measure_at(field, column, 0);
        enter_run(shape_, *section_, id, scope_);
        if (id == first_of_line_ + 1 && !conform_pairs(block)) return false;
      }
    }
    return true;
  }

  bool conform_column(FieldId id, std::size_t rows) {
    const Field& field = shape_.fields[id];
    Column& column = section_->columns[id];
    const std::optional<Interval> sum = allowed_sum(id);
    if (!field.length) {
      if (rows > 0) enter_line(shape_, *section_, first_of_line_, id, 0, scope_);
      return conform_run(id, 0, static_cast<Value>(rows), sum);
    }
    column.resize(rows);
    Values lengths;
    std::vector<Interval> bounds;
    for (std::size_t row = 0; row < rows; ++row) {
      enter_line(shape_, *section_, first_of_line_, id, row, scope_);
      bounds.push_back(within_sums(id, scope_(*field.length)));
      Value& length = lengths.emplace_back(size_within(bounds.back(), column[row].size(), id));
      if (length < 0) return false;
      if (field.is_balanced && length % 2 == 1) length += length > bounds.back().low ? -1 : 1;
      if (length > bounds.back().high) return false;
    }
    const bool is_repeated = shape_.block_of(id).rows.has_value();
    if (sum && is_repeated && !mend_sum(lengths, bounds, *sum)) return false;
    for (std::size_t row = 0; row < rows; ++row) {
      enter_line(shape_, *section_, first_of_line_, id, row, scope_);
      if (!conform_run(id, row, lengths[row], is_repeated ? std::nullopt : sum)) return false;
    }
    return true;
  }

  // The run is one list, or else the field's single tokens on all its lines.
  bool conform_run(FieldId id, std::size_t row, Value length, const std::optional<Interval>& sum) {
    const Field& field = shape_.fields[id];
    Values& run = section_->columns[id][row];
    if ((room_ -= length) < 0) return false;
    run.resize(length, unset);
    const Interval of_first = scope_(field.range);
    if (!mend_run(field, run, of_first, random_)) return false;
    if (!sum && has_one_range(field)) {
      // Evaluating the bounds for each item would slow down shrinking a grid.
      if (length > 0 && of_first.is_empty()) return false;
      for (Value& value : run) bring_within(value, of_first);
    } else if (!conform_items(id, row, sum)) {
      return false;
    }
    return (!field.is_tree || mend_parents(run, of_first, random_)) &&
           !disorder_in(field, run, of_first.low);
  }

  static bool has_one_range(const Field& field) {
    return field.length && !field.has_value_rule() && !field.has_item_range() &&
           !field.range.low.value.varies_by_item() && !field.range.high.value.varies_by_item();
  }

  bool conform_items(FieldId id, std::size_t row, const std::optional<Interval>& sum) {
    const Field& field = shape_.fields[id];
    Values& run = section_->columns[id][row];
    const bool is_size = shape_.is_size(id);
    std::vector<Interval> all_bounds;
    for (Value place = 0; place < std::ssize(run); ++place) {
      scope_.item = place + 1;
      if (field.is_scalar()) enter_line(shape_, *section_, first_of_line_, id, place, scope_);
      const Range& range = field.range_at(place, std::ssize(run), static_cast<Value>(row));
      Interval bounds = scope_(range);
      if (field.is_scalar()) {
        bounds = leaving_room_for_next(id, bounds);
        bounds = within_sums(id, is_size ? within_graphs(id, bounds) : bounds);
      }
      if (bounds.is_empty()) return false;
      if (is_size && run[place] == unset) run[place] = new_size(id, bounds);
      const Value former = run[place];
      bring_within(run[place], bounds);
      // A permutation stays one if two values change places.
      if (&range != &field.range && field.is_permutation) {
        const Value wanted = std::exchange(run[place], former);
        std::ranges::replace(run, wanted, former);
        run[place] = wanted;
      }
      if (field.has_value_rule() && !mend_number(field, scope_, run[place], bounds)) return false;
      if (sum) all_bounds.push_back(bounds);
    }
    return !sum || mend_sum(run, all_bounds, *sum);
  }

  void bring_within(Value& value, Interval bounds) const {
    value = value == unset ? random_.between(bounds.low, bounds.high)
                           : std::clamp(value, bounds.low, bounds.high);
  }

  // In `l in 1..n, r in l+1..n`, l cannot be n.
  Interval leaving_room_for_next(FieldId id, Interval bounds) const {
    if (!shape_.has_next(id)) return bounds;
    const auto& [low, high] = shape_.fields[id + 1].range;
    if (low.value == Expression{low.value.addend, id} && !high.value.uses(id)) {
      bounds.high = std::min(bounds.high, scope_(high) - low.value.addend);
    }
    return bounds;
  }

  // A connected graph needs enough edges for its vertices, and a simple one has only so many.
  Interval within_graphs(FieldId id, Interval bounds) const {
    for (const Block& block : shape_.blocks) {
      if (!block.is_connected && block.pairs != Block::Pairs::simple) continue;
      const Expression& edges = block.rows.value().low.value;
      const Range& ends = shape_.fields[block.kinds[0][1]].range;
      if (edges != Expression{.field = edges.field} || !edges.field || !ends.high.value.field ||
          ends.high.value.field >= edges.field) {
        continue;
      }
      if (id == ends.high.value.field && block.is_connected) {
        bounds.high = std::min(bounds.high, shape_.greatest(edges) + 1);
      }
      if (id != edges.field) continue;
      const Value vertices = std::min(scope_.values[*ends.high.value.field], most_values_in_input);
      if (block.is_connected) bounds.low = std::max(bounds.low, vertices - 1);
      if (block.pairs == Block::Pairs::simple) {
        bounds.high = std::min(bounds.high, vertices * (vertices - 1) / 2);
      }
    }
    return bounds;
  }

  bool conform_pairs(const Block& block) {
    if (!block.has_pair_rule()) return true;
    const FieldId first = block.first_field();
    const Field& from = shape_.fields[first];
    const Field& to = shape_.fields[first + 1];
    const auto allows = [&](std::size_t row, Value u, Value v) {
      scope_.item = static_cast<Value>(row) + 1;
      scope_.values[first] = u;
      return scope_(from.range).holds(u) && scope_(to.range).holds(v) &&
             (!from.has_value_rule() || mend_number(from, scope_, u, {u, u})) &&
             (!to.has_value_rule() || mend_number(to, scope_, v, {v, v}));
    };
    Values& starts = section_->columns[first][0];
    Values& ends = section_->columns[first + 1][0];
    const Interval vertices = vertices_of(shape_, block, scope_, starts.size());
    const Value first_start = starts.empty() ? 0 : std::ranges::min(starts);
    const Value first_end = ends.empty() ? 0 : std::ranges::min(ends);
    return mend_edges(block, {starts, ends, vertices, allows}, random_) &&
           !disorder_in(from, starts, first_start) && !disorder_in(to, ends, first_end);
  }

  const Shape& shape_;
  Random& random_;
  const SizeChooser& choose_size_;
  Scope scope_;
  Value room_;  // How many more values the input may have.
  std::vector<Budget> budgets_;
  Section* section_ = nullptr;
  FieldId first_of_line_ = 0;
};

// Mending one of these may undo another trait of the same field or line.
bool has_clashing_traits(const Shape& shape) {
  const auto may_clash = [](const Field& field) {
    // `mend_symbols` mends only one of its rules at a time, and puts any symbol at any place.
    const bool limits_places =
        field.type != Field::Type::text || field.has_order_rule() || field.range.high.value.field;
    const std::array rules{!marked_symbols(field).empty(), field.is_numeral, field.is_balanced,
                           limits_places};
    return field.sum || field.is_symmetric || field.is_tree || field.has_item_range() ||
           std::ranges::count(rules, true) > 1;
  };
  return std::ranges::any_of(shape.fields, may_clash) || !shape.empty_scope().runs.empty();
}

}  // namespace

bool conform(const Shape& shape, Instance& instance, Random& random,
             const SizeChooser& choose_size) {
  return Conformer(shape, random, choose_size).run(instance) &&
         (!has_clashing_traits(shape) || check(shape, instance_text(shape, instance)).empty());
}

}  // namespace judge
