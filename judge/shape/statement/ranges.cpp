#include "shape/statement/bound_reader.hpp"

namespace judge {
namespace {

class RangeSettler : public BoundReader {
 public:
  using BoundReader::BoundReader;

  void settle_all() {
    for (FieldId id = ends_.size(); id-- > 0;) {
      leave_room_for(id);
      leave_room_for_sum(id);
    }
    for (FieldId id = 0; id < ends_.size(); ++id) settle(id, guessed_.fields[id]);
  }

 private:
  // The earlier fields must leave this one a value: 1 <= l < r <= n makes l < n, and then n > 1.
  void leave_room_for(FieldId id) {
    const std::optional<Range>& rows = shape_.block_of(id).rows;
    const auto may_be_zero = [&](const std::optional<Range>& size) {
      if (!size || !size->low.value.field) return false;
      const Expression& count = size->low.value;
      return count.operation || count.field == item_number ||
             std::ranges::none_of(ends_[*count.field].lows, [&](const Expression& low) {
               return !low.field && low.addend + count.addend > 0;
             });
    };
    const bool may_be_absent = may_be_zero(rows) || may_be_zero(shape_.fields[id].length);
    const FieldId first = !may_be_absent ? 0 : (rows ? shape_.block_of(id).first_field() : id);
    const Ends own = ends_[id];
    for (const Expression& low : own.lows) {
      for (const Expression& high : own.highs) {
        // Values that must differ need room for each.
        const auto has_same_high = [&](const Expression& other) {
          return other.field && other.field != item_number &&
                 contains(ends_[*other.field].highs, high);
        };
        require_order(low, std::ranges::count_if(shape_.fields[id].differs_from, has_same_high),
                      high, first);
      }
    }
  }

  // n numbers of at least 1 add up to at least n.
  void leave_room_for_sum(FieldId id) {
    const std::optional<Range> sum = shape_.fields[id].sum;
    if (!sum || (draft_.is_matrix(id) && !draft_.is_text(id))) return;
    const Range count = shape_.block_of(id).rows.value_or(draft_.size_of(id));
    const Ends own = ends_[id];
    const auto times = [&](const Expression& each) {
      return Expression::of(Operator::times, each, count.low.value);
    };
    for (const Expression& low : own.lows) {
      if (!low.field && low.addend > 0 && sum->high.value != Expression{largest_value}) {
        require_order(times(low), 0, sum->high.value, 0);
      }
    }
    for (const Expression& high : own.highs) {
      if (!high.field && sum->low.value.field) require_order(sum->low.value, 0, times(high), 0);
    }
  }

  // Makes `low + gap <= high` a bound of the last field in it, unless that comes before `first`.
  void require_order(const Expression& low, Value gap, const Expression& high, FieldId first) {
    const Expression both = low + high;
    FieldId last = ends_.size() - 1;
    while (last > first && !both.uses(last)) --last;
    Ends ends;
    if (!both.uses(item_number) && !both.uses(last, Expression::Part::sum) &&
        solve_for(last, low, gap, high, ends) &&
        (draft_.is_run(last) ||
         std::ranges::none_of(std::array{low, high}, &Expression::varies_by_item))) {
      adopt_ends(last, ends);
    }
  }

  // Whether another field would do as well for the text's length.
  bool is_ambiguous(FieldId text, const Expression& length) const {
    for (FieldId id = 0; id < text; ++id) {
      if (id == length.field || !draft_.is_number(id) || !draft_.sees(text, id)) continue;
      Shape rival = shape_;
      rival.fields[text].length = Range{{0, id}, {0, id}};
      if (all_have(samples_, rival)) return true;
    }
    return false;
  }

  // The learner is quick to take a number for an index. A few small values are likelier a type, and
  // an index from 0 stops short of the size.
  void lower_guess(FieldId id) {
    const Expression high = shape_.fields[id].range.high.value;
    Expressions lower{Expression::of(Operator::min, high, {1}),
                      Expression::of(Operator::min, high, {2})};
    if (shape_.fields[id].range.low.value == Expression{0} && high.addend == 0) {
      lower.push_back(high - Expression{1});
    }
    for (const Expression& value : lower) {
      if (adopt([&](Shape& shape) { shape.fields[id].range.high.value = value; })) return;
    }
  }

  void settle(FieldId id, const Field& guessed) {
    Field& field = shape_.fields[id];
    if (field.length && !field.length->is_exact()) field.length = guessed.length;
    if (field.type == Field::Type::word) return;
    auto& [lows, highs] = ends_[id];
    Range& range = draft_.is_text(id) ? *field.length : field.range;
    const Range guess = draft_.is_text(id) ? *guessed.length : guessed.range;
    // A text that is as long as some number in every sample needs no bound of its own.
    if (draft_.is_text(id) && highs.empty() && guess.is_exact() && guess.low.value.field &&
        !is_ambiguous(id, guess.low.value)) {
      range = stated_range(guess.low.value, guess.low.value);
      return;
    }
    // An empty text would be no token, so only a line of its own can be one, if the statement says
    // so.
    const bool may_be_empty =
        !lows.empty() && (shape_.signature || shape_.block_of(id).kinds[0].size() == 1);
    if (draft_.is_text(id) && !may_be_empty && !(lows.empty() && highs.empty())) {
      lows.push_back({1});
    }
    // Only an exact length says where a text ends. A number keeps its other bounds too.
    if (const auto both = std::ranges::find_first_of(lows, highs);
        both != lows.end() && draft_.is_text(id)) {
      range = stated_range(*both, *both);
      return;
    }
    range = tightest(shape_, ends_[id], guess);
    if (highs.empty() && range.high.value.field && draft_.is_number(id)) lower_guess(id);
    if (!range.low.value.field && !range.high.value.field &&
        range.low.value.addend > range.high.value.addend) {
      range.high = {range.low.value};
    }
  }
};

}  // namespace

void settle_ranges(ShapeDraft& draft, const Grounds& grounds) {
  RangeSettler(draft, grounds).settle_all();
}

}  // namespace judge
