#include "shape/statement/mark_reader.hpp"

#include <span>
#include <utility>

namespace judge {
namespace {

using Expressions = std::vector<Expression>;

Expression operator+(const Expression& left, const Expression& right) {
  return Expression::of(Operator::plus, left, right);
}
Expression operator-(const Expression& left, const Expression& right) {
  return Expression::of(Operator::minus, left, right);
}

// Of a number's value, or of a text's length.
struct Ends {
  Expressions lows;
  Expressions highs;
};

// Solves `side <= other` for the field, or `side >= other` if not `is_below`. A factor or a divisor
// is taken to be positive, as sizes are.
bool solve(const Expression& side, bool is_below, const Expression& whole_other, FieldId id,
           Ends& ends) {
  const Expression other = whole_other - Expression{side.addend};
  if (std::abs(other.addend) > largest_value) return false;
  if (!side.operation) {
    (is_below ? ends.highs : ends.lows).push_back(other);
    return true;
  }
  const auto& [sign, left, right] = *side.operation;
  const bool is_left = left.uses(id);
  if (is_left && right.uses(id)) return false;
  const Expression& inner = is_left ? left : right;
  const Expression& rest = is_left ? right : left;
  if (sign == Operator::times && !rest.field && rest.addend <= 0) return false;
  switch (sign) {
    case Operator::plus:
      return solve(inner, is_below, other - rest, id, ends);
    case Operator::minus:
      return is_left ? solve(inner, is_below, other + rest, id, ends)
                     : solve(inner, !is_below, rest - other, id, ends);
    case Operator::times:
      if (!is_below && (other == Expression{0} || other == Expression{1})) {
        return solve(inner, false, other, id, ends);
      }
      return solve(
          inner, is_below,
          Expression::of(Operator::over, is_below ? other : other + rest - Expression{1}, rest), id,
          ends);
    case Operator::over:
      return !is_below && other != Expression{0} &&
             solve(inner, !is_left,
                   is_left ? Expression::of(Operator::times, other, rest)
                           : Expression::of(Operator::over, rest, other),
                   id, ends);
    default:
      return false;
  }
}

class RelationReader : public MarkReader {
 public:
  using MarkReader::MarkReader;

  void read() {
    for (FieldId id = 0; id < ends_.size(); ++id) read_length(id);
    for_each_mark([&](const Mark& mark) {
      if (mark.kind == "length") name_length(mark[0]);
      return true;
    });
    // A bound in words, such as "all numbers are at most 100", is for what no formula bounds.
    read_marks(false);
    read_marks(true);
    for (FieldId id = ends_.size(); id-- > 0;) leave_room_for(id);
    for (FieldId id = 0; id < ends_.size(); ++id) settle(id, guessed_.fields[id]);
  }

 private:
  void read_marks(bool are_worded) {
    is_past_subtask_ = false;
    for_each_mark([&](const Mark& mark) {
      is_past_subtask_ = is_past_subtask_ || sentence().has("subtask");
      return sentence().is_story || contains(mark[0], "@") != are_worded || read_mark(mark);
    });
  }

  bool read_mark(const Mark& mark) {
    if (mark.kind == "sum") return read_sum(mark[0], mark[1]);
    // Such as a[1]=0, which is about a number a1 or else about a list.
    if (mark.kind == "item") {
      return read_chain(mark[0]) || (is_bounded_list(mark[0].substr(0, 1)) && read_chain(mark[1]));
    }
    return mark.kind != "relation" || read_chain(mark[0]);
  }

  bool is_bounded_list(const std::string& name) const {
    return std::ranges::any_of(draft_.fields_named({name, {"i"}}, sentence_), [&](FieldId id) {
      return shape_.fields[id].length && !ends_[id].lows.empty() && !ends_[id].highs.empty();
    });
  }

  // The length that the sentence of its declaration gives a text.
  void read_length(FieldId id) {
    const Declared& declared = draft_.declared[id];
    if (!draft_.is_text(id)) return;
    if (Range& length = *shape_.fields[id].length; length.is_exact()) {
      ends_[id] = {{length.low.value}, {length.low.value}};
      return;
    }
    sentence_ = declared.sentence;
    const bool is_one = declared.type == Declared::Type::character && !declared.is_list;
    if (!is_one &&
        (declared.length.empty() || contains(declared.length, "|" + declared.key + '|'))) {
      return;
    }
    if (!is_one && !draft_.expression(declared.length, id)) {
      draft_.lengths[declared.length] = id;
    } else if (!read_at(id, {"|@|", "=", is_one ? "1" : declared.length}).value_or(false)) {
      draft_.unread.insert(sentence_);
    }
  }

  // As in "a string S of length N", where N is not in the input.
  void name_length(const std::string& name) {
    const auto texts = subjects("", [&](FieldId id) { return draft_.is_text(id); });
    if (texts.size() == 1 && draft_.fields_named({name}, sentence_).empty()) {
      draft_.lengths[name] = texts[0];
    }
  }

  bool read_chain(const std::string& formula) {
    const std::vector<Relation> relations = relations_in(formula);
    std::vector<FieldId> implied;
    if (contains(formula, "@")) {
      const bool is_sign = is_one_of(formula, {"1<=@", "0<=@", "1<=|@|"});
      implied = subjects("", [&](FieldId id) {
        return (contains(formula, "|@|") ? draft_.is_text(id) : draft_.is_number(id)) &&
               (is_sign ? ends_[id].lows : ends_[id].highs).empty();
      });
      // "Positive" is often loosely said, so a sample with a 0 only overrules it.
      if (is_sign) read_relation(relations[0], implied);
      if (is_sign || implied.empty()) return true;
    }
    bool is_read = !relations.empty();
    for (const Relation& relation : relations) {
      is_read = read_relation(relation, implied) && is_read;
    }
    return is_read;
  }

  bool read_relation(const Relation& relation, std::vector<FieldId> fields) {
    bool is_about_index = false;
    bool has_items = false;
    const std::vector<Symbol> symbols = symbols_in(relation.left + ' ' + relation.right);
    for (const Symbol& symbol : symbols) {
      std::vector<FieldId> named = draft_.fields_named(symbol, sentence_);
      is_about_index = is_about_index || (named.empty() && is_one_of(symbol.key(), {"i", "j"}));
      has_items = has_items || symbol.is_indexed();
      // The letters of nm may be two factors.
      for (const char letter : named.empty() && symbol.subscripts.empty() ? symbol.base : "") {
        append(named, draft_.fields_named({{letter}}, sentence_));
      }
      append(fields, named);
    }
    if (symbols.empty() ||
        (is_about_index && !has_items && std::ranges::none_of(fields, [&](FieldId id) {
           return shape_.block_of(id).rows.has_value();
         }))) {
      return true;
    }
    // The digits of a text are its alphabet, which has a mark of its own.
    if (has_items && !symbols[0].has_bars && sentence().has("letters") && !fields.empty() &&
        draft_.is_text(fields[0])) {
      return true;
    }
    // The kinds of a line say all that its first word can be.
    if (fields.size() > 1 && std::ranges::all_of(fields, [&](FieldId id) {
          return shape_.fields[id].symbols.size() == 1;
        })) {
      return true;
    }
    std::set<bool> outcomes;
    for (const FieldId id : fields) {
      if (const std::optional<bool> outcome = read_at(id, relation)) outcomes.insert(*outcome);
    }
    return outcomes == std::set{true};
  }

  // Nothing if this is not the last field in the relation. It is false if no shape can say it, or a
  // sample contradicts it.
  std::optional<bool> read_at(FieldId id, const Relation& relation) {
    const auto& [left, sign, right] = relation;
    if (const Symbol bars = Symbol::of(left); bars.has_bars && draft_.is_number(id) &&
                                              sign[0] == '<' &&
                                              !contains(left.substr(1, left.size() - 2), "|")) {
      const std::string inside = left.substr(1, left.size() - 2);
      const std::optional<bool> above = read_at(id, {"-(" + right + ')', sign, inside});
      return above.value_or(false) ? read_at(id, {inside, sign, right}) : above;
    }
    const std::optional<Expression> low = side_at(id, left);
    const std::optional<Expression> high = side_at(id, right);
    if (!low || !high || low->uses(id) == high->uses(id)) return std::nullopt;
    if (sign == "!=") {
      return read_difference(id, low->uses(id) ? *high : *low, low->uses(id) ? *low : *high);
    }
    Ends ends;
    return is_one_of(sign, {"<", "<=", "="}) &&
           solve_at(id, *low, sign == "<" ? 1 : 0, *high, ends) &&
           (sign != "=" || solve_at(id, *high, 0, *low, ends)) && adopt_ends(id, ends);
  }

  std::optional<Expression> side_at(FieldId id, const std::string& formula) const {
    const int decimals = shape_.fields[id].decimals;
    if (decimals > 0 && is_one_of(Symbol::of(formula).key(), {"@", draft_.declared[id].key})) {
      return Expression{0, id};
    }
    return draft_.expression(formula, id, decimals);
  }

  // Solves `low + gap <= high`. A part of a min or a max that lacks the field goes to an earlier
  // one.
  static bool solve_at(FieldId id, const Expression& low, Value gap, const Expression& high,
                       Ends& ends) {
    const Expression margin{gap};
    for (const Expression& less : operands_of(low, Operator::max)) {
      for (const Expression& more : operands_of(high, Operator::min)) {
        if (less.uses(id) == more.uses(id)) return false;
        if (!(less.uses(id) ? solve(less, true, more - margin, id, ends)
                            : solve(more, false, less + margin, id, ends))) {
          return false;
        }
      }
    }
    return true;
  }

  bool adopt_ends(FieldId id, const Ends& ends) {
    const auto holds = [&](const Expression& value, Bound Range::*end) {
      return ShapeDraft{shape_}.adopt(samples_, [&](Shape& shape) {
        Field& field = shape.fields[id];
        ((draft_.is_text(id) ? *field.length : field.range).*end).value = value;
      });
    };
    if (shape_.fields[id].type == Field::Type::word ||
        !std::ranges::all_of(ends.lows,
                             [&](const Expression& low) { return holds(low, &Range::low); }) ||
        !std::ranges::all_of(ends.highs,
                             [&](const Expression& high) { return holds(high, &Range::high); })) {
      return false;
    }
    // Of the bounds of subtasks, the last is that of the whole problem.
    if (is_past_subtask_ && !ends.highs.empty() && !ends.highs[0].field) {
      std::erase_if(ends_[id].highs, [](const Expression& high) { return !high.field; });
    }
    append(ends_[id].lows, ends.lows);
    append(ends_[id].highs, ends.highs);
    return true;
  }

  bool read_difference(FieldId id, const Expression& other, const Expression& own) {
    if (own != Expression{0, id} || !draft_.is_number(id)) return false;
    if (contains(ends_[id].lows, other)) return adopt_ends(id, {{other + Expression{1}}, {}});
    return !shape_.fields[id].differs_from &&
           adopt([&](Shape& shape) { shape.fields[id].differs_from = other; });
  }

  bool read_sum(const std::string& term, const std::string& most) {
    const std::optional<Expression> bound = draft_.expression(
        most, shape_.tests ? shape_.blocks[shape_.first_of_test].first_field() - 1 : 0);
    if (!bound) return false;
    ShapeDraft as_tests = draft_;
    // Lines that end the input are tests in all but name, and only tests can have a sum.
    if (Block& last = as_tests.shape.blocks.back();
        !shape_.tests && last.rows && last.rows->is_exact() && last.kinds.size() == 1) {
      as_tests.shape.tests = std::exchange(last.rows, std::nullopt).value().low.value;
      as_tests.shape.first_of_test = shape_.blocks.size() - 1;
    }
    const std::optional<Expression> summed =
        term == "|@|" ? lengths_in_test(as_tests) : as_tests.expression(term, ends_.size());
    const auto add = [&](Shape& shape) {
      shape.sums.push_back({*summed, {*bound, Source::stated}});
    };
    if (summed && summed->field && as_tests.shape.is_in_test(*summed->field) &&
        as_tests.adopt(samples_, add)) {
      if (!contains(mapped(shape_.sums, &Sum::term), *summed)) shape_ = as_tests.shape;
      if (!summed->operation) {
        ends_[*summed->field].highs.push_back(*bound - Expression{summed->addend});
      }
      return true;
    }
    // No sum of lengths can be greater than the whole input.
    if (!bound->field && bound->addend < shape_.most_values) {
      adopt([&](Shape& shape) { shape.most_values = bound->addend; });
    }
    return false;
  }

  static std::optional<Expression> lengths_in_test(const ShapeDraft& draft) {
    Expression total;
    for (FieldId id = 0; id < draft.declared.size(); ++id) {
      if (!draft.is_text(id) || !draft.shape.is_in_test(id)) continue;
      if (draft.shape.block_of(id).rows) return std::nullopt;
      total = total + Expression{0, id};
    }
    return total;
  }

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
        FieldId last = id;
        while (last > first && !low.uses(last) && !high.uses(last)) --last;
        // Two different values need room for two.
        const std::optional<FieldId> other =
            shape_.fields[id].differs_from.value_or(Expression()).field;
        const Value gap =
            other && other != item_number && contains(ends_[*other].highs, high) ? 1 : 0;
        Ends ends;
        if (!low.uses(item_number) && !high.uses(item_number) &&
            solve_at(last, low, gap, high, ends)) {
          adopt_ends(last, ends);
        }
      }
    }
  }

  // The least of the highs or the greatest of the lows, without those that never decide.
  Bound tightest(Expressions all, Operator call, const Bound& guess) const {
    const auto makes_idle = [&](const Expression& kept, const Expression& other) {
      const auto& [less, more] =
          call == Operator::min ? std::tie(kept, other) : std::tie(other, kept);
      const bool is_same_term = less - Expression{less.addend} == more - Expression{more.addend};
      return is_same_term ? less.addend <= more.addend : shape_.greatest(less - more) <= 0;
    };
    for (std::size_t place = all.size(); place-- > 0;) {
      const auto is_tighter = [&](const Expression& other) {
        return &other != &all[place] && makes_idle(other, all[place]);
      };
      if (std::ranges::any_of(all, is_tighter)) {
        all.erase(all.begin() + static_cast<std::ptrdiff_t>(place));
      }
    }
    if (all.empty()) return guess;
    Bound bound{all[0], Source::stated};
    for (const Expression& next : std::span(all).subspan(1)) {
      bound.value = Expression::of(call, bound.value, next);
    }
    return bound;
  }

  // Whether another field would do as well for the text's length.
  bool is_ambiguous(FieldId text, const Expression& length) const {
    for (FieldId id = 0; id < text; ++id) {
      const auto take = [&](Shape& shape) { shape.fields[text].length = Range{{0, id}, {0, id}}; };
      if (id != length.field && draft_.is_number(id) && draft_.sees(text, id) &&
          ShapeDraft{shape_}.adopt(samples_, take)) {
        return true;
      }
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
    if (const auto both = std::ranges::find_first_of(lows, highs); both != lows.end()) {
      range = stated_range(*both, *both);
      return;
    }
    // A text that is as long as some number in every sample needs no bound of its own.
    if (draft_.is_text(id) && highs.empty() && guess.is_exact() && guess.low.value.field &&
        !is_ambiguous(id, guess.low.value)) {
      range = stated_range(guess.low.value, guess.low.value);
      return;
    }
    // An empty text would be no token, so only a line of its own can be one, if the statement says
    // so.
    const bool may_be_empty = !lows.empty() && shape_.block_of(id).kinds[0].size() == 1;
    if (draft_.is_text(id) && !may_be_empty && !(lows.empty() && highs.empty())) {
      lows.push_back({1});
    }
    range.low = tightest(lows, Operator::max, guess.low);
    range.high = tightest(highs, Operator::min, guess.high);
    if (highs.empty() && range.high.value.field && draft_.is_number(id)) lower_guess(id);
    if (!range.low.value.field && !range.high.value.field &&
        range.low.value.addend > range.high.value.addend) {
      range.high = {range.low.value};
    }
  }

  std::vector<Ends> ends_ = std::vector<Ends>(shape_.fields.size());  // By field.
  bool is_past_subtask_ = false;
};

}  // namespace

void apply_relations(ShapeDraft& draft, const Grounds& grounds) {
  RelationReader(draft, grounds).read();
}

}  // namespace judge
