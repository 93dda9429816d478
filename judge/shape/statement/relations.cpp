#include <fmt/format.h>

#include <utility>

#include "shape/statement/inequalities.hpp"
#include "shape/statement/mark_reader.hpp"

namespace judge {
namespace {

class RelationReader : public MarkReader {
 public:
  using MarkReader::MarkReader;

  void read() {
    for (FieldId id = 0; id < ends_.size(); ++id) read_length(id);
    for_each_mark([&](const Mark& mark) {
      if (mark.kind == "length") name_length(mark[0]);
      return true;
    });
    read_items(true);
    // A bound in words, such as "all numbers are at most 100", is for what no formula bounds.
    read_marks(false);
    read_marks(true);
    for (FieldId id = 0; id < ends_.size(); ++id) bound_by_sums(id);
    for (FieldId id = ends_.size(); id-- > 0;) leave_room_for(id), leave_room_for_sum(id);
    for (FieldId id = 0; id < ends_.size(); ++id) settle(id, guessed_.fields[id]);
    read_items(false);
  }

 private:
  void read_marks(bool are_worded) {
    for_each_mark([&](const Mark& mark) {
      is_past_subtask_ = is_past_subtask_ || sentence().has("subtask");
      const bool is_worded = contains(mark[0], "@") || mark.kind == "sum";
      return sentence().is_story || is_worded != are_worded || read_mark(mark);
    });
    is_past_subtask_ = false;
  }

  bool read_mark(const Mark& mark) {
    if (mark.kind == "sum") return read_sum(mark[0], mark[1]);
    if (mark.kind == "item") return item_named(mark[0]) || read_chain(mark[0] + mark[1] + mark[2]);
    if (mark.kind != "relation") return true;
    const std::vector<Mark>& marks = sentence().marks;
    const auto next = std::find_if(marks.begin() + static_cast<Value>(mark_) + 1, marks.end(),
                                   [](const Mark& other) { return other.kind != "meaning"; });
    if (next != marks.end() && next->kind == "digits") read_digits(mark[0], (*next)[0]);
    return read_chain(mark[0]);
  }

  // Where the samples hold such numbers as texts, the bound is on their lengths.
  void read_digits(const std::string& formula, const std::string& digits) {
    for (const FieldId id : subjects(formula, [&](FieldId each) { return draft_.is_text(each); })) {
      adopt_ends(id, {{{1}}, {{parse_number<int>(digits).value_or(18)}}});
    }
  }

  // The list whose first item, last item or diagonal a name such as a[1], a[n] or a[i,i] stands
  // for.
  std::optional<std::pair<FieldId, std::optional<Range> Field::*>> item_named(
      const std::string& name) const {
    const Symbol symbol = Symbol::of(name);
    const std::vector<FieldId> ids = draft_.fields_named({symbol.base, {"i"}}, sentence_);
    if (ids.size() != 1 || shape_.block_of(ids[0]).kinds.size() > 1) return std::nullopt;
    const FieldId id = ids[0];
    const bool is_matrix = shape_.fields[id].length && shape_.block_of(id).rows;
    const Words& indexes = symbol.subscripts;
    if (indexes.size() != (is_matrix ? 2 : 1) ||
        (!symbol.is_indexed() && contains(draft_.declared, symbol.key(), &Declared::key)))
      return std::nullopt;
    if (is_matrix && indexes[0] == "i" && indexes[1] == "i") return std::pair(id, &Field::diagonal);
    if (indexes.back() == "last") return std::pair(id, &Field::end);
    const std::optional<Expression> index = draft_.expression(indexes.back(), id);
    if (!index || !is_run(id)) return std::nullopt;
    const Expression place = *index - Expression{draft_.declared[id].first_index - 1};
    if (place == size_of(id).high.value) return std::pair(id, &Field::end);
    if (place == Expression{1} || *index == Expression{0}) return std::pair(id, &Field::start);
    return std::nullopt;
  }

  // An item that equals some value may lie outside the range of the others, so that comes before
  // the ranges. One that must exceed a value narrows the range, and comes after them.
  void read_items(bool are_equal) {
    for_each_mark([&](const Mark& mark) {
      const auto item = mark.kind == "item" && !sentence().is_story && (mark[1] == "=") == are_equal
                            ? item_named(mark[0])
                            : std::nullopt;
      if (!item) return true;
      const auto& [id, member] = *item;
      const std::optional<Expression> value = draft_.expression(mark[2], id);
      const Range all = shape_.fields[id].range;
      if (!value || value->uses(id) || !draft_.is_number(id) || shape_.fields[id].decimals > 0 ||
          (mark[1] == "!=" && all.low.value != *value)) {
        return false;
      }
      // What is said of one row of a matrix is kept in all.
      const Words indexes = Symbol::of(mark[0]).subscripts;
      return adopt([&, id = id, member = member](Shape& shape) {
               shape.fields[id].*member =
                   are_equal ? stated_range(*value, *value)
                             : stated_range(*value + Expression{1}, all.high.value);
             }) &&
             (indexes.size() == 1 || indexes[0] == "i");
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
      // As in "all weights are at most 9", which may be about any of them.
      if (implied.size() > 1 && sentence().has("one-kind")) {
        implied = {implied.back()};
        draft_.unread.insert(sentence_);
      }
      // "Positive" is often loosely said, so a sample with a 0 only overrules it.
      if (is_sign) read_relation(relations[0], implied);
      if (is_sign) return true;
      if (implied.empty()) return is_describing() || repeats_bounds(formula, relations);
    }
    bool is_read = !relations.empty();
    for (const Relation& relation : relations) {
      is_read = read_relation(relation, implied) && is_read;
    }
    return is_read;
  }

  // Whether a bound in words says no more than the formulas do of the fields that it is about.
  bool repeats_bounds(const std::string& formula, const std::vector<Relation>& relations) {
    const std::vector<FieldId> ids = subjects("", [&](FieldId id) {
      return contains(formula, "|@|") ? draft_.is_text(id) : draft_.is_number(id);
    });
    const auto is_repeated = [&](FieldId id) {
      return std::ranges::all_of(relations, [&](const Relation& relation) {
        const std::optional<Expression> high = side_at(id, relation.right);
        return high && (high->uses(id) ||
                        std::ranges::any_of(ends_[id].highs, [&](const Expression& known) {
                          return known == *high ||
                                 (!high->field && (known.field || known.addend <= high->addend));
                        }));
      });
    };
    return !ids.empty() && std::ranges::all_of(ids, is_repeated);
  }

  bool read_relation(const Relation& relation, std::vector<FieldId> fields) {
    bool is_about_index = false;
    bool has_items = false;
    const std::vector<Symbol> symbols = symbols_in(relation.left + ' ' + relation.right);
    for (const Symbol& symbol : symbols) {
      std::vector<FieldId> named = draft_.fields_named(symbol.summed().value_or(symbol), sentence_);
      is_about_index = is_about_index || (named.empty() && is_one_of(symbol.key(), {"i", "j"}));
      has_items = has_items || (symbol.is_indexed() && !symbol.summed());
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
    if (const Symbol bars = Symbol::of(right);
        bars.has_bars && draft_.is_number(id) && is_one_of(left + sign, {"1<=", "0<"})) {
      return read_at(id, {right.substr(1, right.size() - 2), "!=", "0"});
    }
    const std::optional<Expression> low = side_at(id, left);
    const std::optional<Expression> high = side_at(id, right);
    if (!low || !high || low->uses(id) == high->uses(id)) return std::nullopt;
    const bool is_sum = (*low + *high).uses(id, Expression::Part::sum);
    if (sign == "!=" && !is_sum) {
      return read_difference(id, low->uses(id) ? *high : *low, low->uses(id) ? *low : *high);
    }
    Ends ends;
    return is_one_of(sign, {"<", "<=", "="}) &&
           solve_for(id, *low, sign == "<" ? 1 : 0, *high, ends) &&
           (sign != "=" || solve_for(id, *high, 0, *low, ends)) &&
           (is_sum ? adopt_sum(id, ends) : adopt_ends(id, ends));
  }

  std::optional<Expression> side_at(FieldId id, const std::string& formula) const {
    const int decimals = shape_.fields[id].decimals;
    if (decimals > 0 && is_one_of(Symbol::of(formula).key(), {"@", draft_.declared[id].key})) {
      return Expression{0, id};
    }
    return draft_.expression(formula, id, decimals);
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
    if (!draft_.is_number(id)) return false;
    // As in n+m != 0, of numbers that are never negative.
    if (own != Expression{0, id}) {
      Ends ends;
      return other == Expression{0} && own.operation && own.operation->sign == Operator::plus &&
             contains(ends_[id].lows, other) && solve_for(id, other, 1, own, ends) &&
             adopt_ends(id, ends);
    }
    if (contains(ends_[id].lows, other)) return adopt_ends(id, {{other + Expression{1}}, {}});
    return adopt([&](Shape& shape) { shape.fields[id].must_differ_from(other); });
  }

  // What no term of the sum is negative in, none can exceed.
  void bound_by_sum(FieldId id, const Expression& most) {
    const auto is_negative = [](const Expression& low) { return low.field || low.addend < 0; };
    const Expressions& lows = ends_[id].lows;
    if (ends_[id].highs.empty() &&
        (draft_.is_text(id) || shape_.is_count(id) || !std::ranges::all_of(lows, is_negative))) {
      adopt_ends(id, {{}, {most}});
    }
  }

  bool adopt_sum(FieldId id, const Ends& ends) {
    const Range any = stated_range({-largest_value}, {largest_value});
    Ends all = ends;
    if (const std::optional<Range>& known = shape_.fields[id].sum) {
      all.lows.push_back(known->low.value);
      all.highs.push_back(known->high.value);
    }
    const Range sum = tightest(shape_, all, any);
    const auto is_seen_by_all_lines = [&](const Expression& end) {
      const Block& block = shape_.block_of(id);
      return !end.varies_by_item() &&
             !(block.rows &&
               std::ranges::any_of(block.kinds[0], [&](FieldId other) { return end.uses(other); }));
    };
    return is_seen_by_all_lines(sum.low.value) && is_seen_by_all_lines(sum.high.value) &&
           adopt([&](Shape& shape) { shape.fields[id].sum = sum; });
  }

  // The term is a formula, or |@| for the lengths of the texts, or @ for something with no name.
  bool read_sum(const std::string& term, const std::string& most) {
    if (term == "@") return guess_sum(most);
    std::vector<FieldId> ids;
    for (const Symbol& symbol : symbols_in(term))
      append(ids, draft_.fields_named(symbol, sentence_));
    if (term == "|@|") ids = summed_texts();
    const bool is_one_run = ids.size() == 1 && shape_.has_sum(ids[0]) &&
                            term.find_first_of("+-*/^") == std::string::npos;
    return ((term == "|@|" || is_one_run) && read_sum_of(ids, most)) ||
           read_sum_over_tests(term, most) || read_sum_over_last_lines(term, most) ||
           guess_sum(most);
  }

  std::vector<FieldId> summed_texts() const {
    return draft_.fields_where([&](FieldId id) {
      return draft_.is_text(id) &&
             (shape_.tests ? shape_.is_in_test(id)
                           : ends_[id].highs.empty() ||
                                 (shape_.has_sum(id) && !contains(ends_[id].highs, Expression{1})));
    });
  }

  bool read_sum_of(const std::vector<FieldId>& ids, const std::string& most) {
    const std::string total =
        join(mapped(ids,
                    [&](FieldId id) {
                      return fmt::format(fmt::runtime(shape_.has_sum(id)   ? "sum[@{}]"
                                                      : draft_.is_text(id) ? "|@{}|"
                                                                           : "@{}"),
                                         id);
                    }),
             "+");
    return !ids.empty() && (read_sum_over_tests(total, most) ||
                            read_at(ids.back(), {total, "<=", most}).value_or(false));
  }

  bool read_sum_over_tests(const std::string& term, const std::string& most) {
    if (!shape_.tests) return false;
    const std::optional<Expression> summed = draft_.expression(term, ends_.size());
    const std::optional<Expression> bound =
        draft_.expression(most, shape_.blocks[shape_.first_of_test].first_field() - 1);
    if (!bound || !summed || !summed->field || !shape_.is_in_test(*summed->field)) return false;
    const auto is_implied = [&](const Sum& sum) {
      return sum.term == *summed &&
             (sum.most.value == *bound || shape_.greatest(sum.most.value - *bound) <= 0);
    };
    return std::ranges::any_of(shape_.sums, is_implied) || adopt([&](Shape& shape) {
             shape.sums.push_back({*summed, {*bound, Source::stated}});
           });
  }

  // Lines that end the input are tests in all but name, and only tests can sum a formula.
  bool read_sum_over_last_lines(const std::string& term, const std::string& most) {
    const Shape before = shape_;
    Block& last = shape_.blocks.back();
    if (shape_.tests || !last.rows || !last.rows->is_exact() || last.kinds.size() > 1 ||
        shape_text(shape_).find("sum") != std::string::npos) {
      return false;
    }
    shape_.tests = std::exchange(last.rows, std::nullopt).value().low.value;
    shape_.first_of_test = shape_.blocks.size() - 1;
    if (read_sum_over_tests(term, most)) return true;
    shape_ = before;
    return false;
  }

  // What is summed is not known, so each count that could exceed the bound is kept within it, or
  // else the last list. The sentence stays unread.
  bool guess_sum(const std::string& most) {
    std::vector<FieldId> ids = draft_.fields_where([&](FieldId id) {
      return draft_.declared[id].sentence <= sentence_ &&
             (shape_.is_in_test(id) || shape_.block_of(id).rows) &&
             (shape_.is_count(id) || (draft_.is_text(id) && !shape_.fields[id].length->is_exact()));
    });
    if (const auto runs = subjects("", [&](FieldId id) { return is_run(id); });
        ids.empty() && runs.size() == 1)
      ids = runs;
    for (const FieldId id : ids) read_sum_of({id}, most);
    return false;
  }

  // A sum bounds each of its terms, and their number, if that has no bound of its own.
  void bound_by_sums(FieldId id) {
    const std::optional<Range>& own = shape_.fields[id].sum;
    if (own && own->high.value != Expression{largest_value}) bound_by_sum(id, own->high.value);
    for (const auto& [term, most] : std::vector(shape_.sums)) {
      if (shape_.tests == Expression{0, id}) bound_by_sum(id, most.value);
      if (!term.uses(id)) continue;
      if (!term.operation && term.part == Expression::Part::measure)
        adopt_ends(id, {{}, {most.value - Expression{term.addend}}});
      bound_by_sum(id, most.value);
    }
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
    if (!sum || (shape_.fields[id].length && shape_.block_of(id).rows && !draft_.is_text(id)))
      return;
    const Range count = shape_.block_of(id).rows.value_or(size_of(id));
    const Ends own = ends_[id];
    const auto times = [&](const Expression& each) {
      return Expression::of(Operator::times, each, count.low.value);
    };
    for (const Expression& low : own.lows) {
      if (!low.field && low.addend > 0 && sum->high.value != Expression{largest_value})
        require_order(times(low), 0, sum->high.value, 0);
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
        (is_run(last) ||
         std::ranges::none_of(std::array{low, high}, &Expression::varies_by_item))) {
      adopt_ends(last, ends);
    }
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
    range = tightest(shape_, ends_[id], guess);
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
