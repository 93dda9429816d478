#include <utility>

#include "shape/statement/bound_reader.hpp"

namespace judge {
namespace {

class SumReader : public BoundReader {
 public:
  using BoundReader::BoundReader;

  void read() {
    for_each_mark([&](const Mark& mark) {
      return mark.kind != "sum" || sentence().is_story || read_sum(mark[0], mark[1]);
    });
    for (FieldId id = 0; id < ends_.size(); ++id) bound_by_sums(id);
  }

 private:
  // The term is a formula, or |@| for the lengths of the texts, or @ for something with no name.
  bool read_sum(const std::string& term, const std::string& most) {
    if (term == "@") return guess_sum(most);
    std::vector<FieldId> ids;
    for (const Symbol& symbol : symbols_in(term)) {
      append(ids, draft_.fields_named(symbol, sentence_));
    }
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
    const auto term_of = [&](FieldId id) {
      const std::string name = '@' + std::to_string(id);
      if (shape_.has_sum(id)) return "sum[" + name + ']';
      return draft_.is_text(id) ? '|' + name + '|' : name;
    };
    const std::string total = join(mapped(ids, term_of), "+");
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
    if (ids.empty() && run_subjects().size() == 1) ids = run_subjects();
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
      if (!term.operation && term.part == Expression::Part::measure) {
        adopt_ends(id, {{}, {most.value - Expression{term.addend}}});
      }
      bound_by_sum(id, most.value);
    }
  }

  // If no term is negative, none can exceed the sum.
  void bound_by_sum(FieldId id, const Expression& most) {
    const auto is_negative = [](const Expression& low) { return low.field || low.addend < 0; };
    const Expressions& lows = ends_[id].lows;
    if (ends_[id].highs.empty() &&
        (draft_.is_text(id) || shape_.is_count(id) || !std::ranges::all_of(lows, is_negative))) {
      adopt_ends(id, {{}, {most}});
    }
  }
};

}  // namespace

void apply_sums(ShapeDraft& draft, const Grounds& grounds) {
  SumReader(draft, grounds).read();
}

}  // namespace judge
