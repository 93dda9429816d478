#include "shape/statement/mark_reader.hpp"

namespace judge {
namespace {

class GuaranteeReader : public MarkReader {
 public:
  using MarkReader::MarkReader;

  void read() {
    for_each_mark([&](const Mark& mark) {
      return read_of_numbers(mark) && read_of_texts(mark) && read_of_either(mark);
    });
    for (FieldId id = 0; id < shape_.fields.size(); ++id) {
      keep_telling_guess(id, guessed_.fields[id]);
    }
  }

 private:
  bool read_of_numbers(const Mark& mark) {
    const std::string& kind = mark.kind;
    if (kind == "multiple") return read_multiple(number_subjects(mark[0]), mark[1]);
    if (kind == "permutation") {
      // Any list that fits may be meant. That is only a guess if the sentence names another.
      const auto is_run = [&](FieldId id) { return draft_.is_run(id); };
      return read_permutation(run_subjects(mark[0])) ||
             (read_permutation(every_run()) && mentioned(is_run).empty());
    }
    if (kind == "sorted" || kind == "descending") {
      const auto order = kind == "sorted" ? Field::Order::ascending : Field::Order::descending;
      const std::vector<FieldId> runs = run_subjects(mark[0]);
      const bool is_clear = runs.size() == 1 || (shape_.signature && sentence().has("name"));
      return is_clear && change_each(runs, [&](Field& field) { field.order = order; });
    }
    // Later rules of the table would rewrite a mark that had those words.
    const auto* name =
        std::ranges::find(names_of_numbers, kind == "doubling" ? "power of two" : kind);
    // A story speaks of many numbers that are no part of the input.
    const bool is_in_passing =
        sentence().is_story && trim(mark[0]).empty() && !sentence().has("promise");
    if (name == names_of_numbers.end() || is_in_passing) return true;
    const auto numbers = static_cast<Field::Numbers>(name - names_of_numbers.begin());
    return change_each(mark[1] == "items" ? run_subjects(mark[0]) : number_subjects(mark[0]),
                       [&](Field& field) { field.numbers = numbers; });
  }

  bool read_of_texts(const Mark& mark) {
    const std::string& kind = mark.kind;
    if (kind == "first") return read_first(text_subjects(), mark[0]);
    if (kind == "numeral") {
      return text_subjects().empty() ||
             change_each(text_subjects(), [](Field& field) { field.is_numeral = true; });
    }
    if (kind == "no-zero-first") {
      return change_each(text_subjects(), [](Field& field) {
        const Value last = std::ssize(field.symbols) - 1;
        if (field.symbols[0] == "0" && last > 0) field.start = stated_range({1}, {last});
      });
    }
    return kind != "balanced" || change_each(text_subjects(), [](Field& field) {
             state_symbols(field, {"(", ")"});
             field.is_balanced = true;
           });
  }

  bool read_of_either(const Mark& mark) {
    const std::string& kind = mark.kind;
    if (kind == "pinned") {
      return pin(texts_or_runs(), mark[0] == "start" ? &Field::start : &Field::end);
    }
    if (kind == "something-needed") return need_what_samples_have(texts_or_runs());
    if (kind == "needed-kind") return read_needed_kind(mark[0], mark[1]);
    if (kind == "once" || kind == "needed") {
      return read_symbol(texts_or_runs(), mark[0], kind == "once" ? &Field::once : &Field::needed);
    }
    const auto is_matrix = [&](FieldId id) { return draft_.is_matrix(id); };
    return kind != "symmetric" ||
           change_each(subjects("", is_matrix), [](Field& field) { field.is_symmetric = true; });
  }

  std::vector<FieldId> texts_or_runs() const {
    return text_subjects().empty() ? run_subjects() : text_subjects();
  }

  bool read_multiple(const std::vector<FieldId>& ids, const std::string& formula) {
    return !ids.empty() && std::ranges::all_of(ids, [&](FieldId id) {
      const std::optional<Expression> divisor = draft_.expression(formula, id);
      return divisor && !divisor->uses(id) && shape_.fields[id].decimals == 0 &&
             change_each({id}, [&](Field& field) { field.divisor = divisor; });
    });
  }

  // To whichever symbol the samples all have there, or to an end of the range.
  bool pin(const std::vector<FieldId>& ids, std::optional<Range> Field::*item) {
    for (const FieldId id : ids) {
      const Field& own = shape_.fields[id];
      std::vector<Expression> values{own.range.low.value, own.range.high.value};
      for (Value symbol = 1; symbol < std::ssize(own.symbols); ++symbol) values.push_back({symbol});
      if (own.*item || own.decimals > 0 || shape_.block_of(id).kinds.size() > 1 ||
          (draft_.is_text(id) && values[1].field)) {
        continue;
      }
      for (const Expression& value : values) {
        if (change_each({id}, [&](Field& field) { field.*item = stated_range(value, value); })) {
          break;
        }
      }
    }
    return false;
  }

  // What must occur is not known. It is likely one of a few symbols, or a list's least value.
  bool need_what_samples_have(const std::vector<FieldId>& ids) {
    for (const FieldId id : ids) {
      const Range range = shape_.fields[id].range;
      const Value low = range.low.value.addend;
      const bool has_few = !range.high.value.field && range.high.value.addend - low < 4;
      if (range.low.value.field || (!has_few && (draft_.is_text(id) || low > 0))) continue;
      for (Value value = low; value <= (has_few ? range.high.value.addend : low); ++value) {
        const Words symbols = shape_.fields[id].symbols;
        read_symbol({id}, symbols.empty() ? std::to_string(value) : symbols[value], &Field::needed);
      }
    }
    return false;
  }

  // The kind is named by its first word, or by its place. If neither tells, all kinds must occur.
  bool read_needed_kind(const std::string& word, const std::string& place) {
    const auto is_tag = [&](FieldId id) {
      const Block& block = shape_.block_of(id);
      return block.kinds.size() > 1 &&
             contains(block.kinds, id, [](const LineKind& kind) { return kind[0]; });
    };
    const std::vector<FieldId> tags = draft_.fields_where(is_tag);
    const Block& last = shape_.blocks.back();
    if (tags.empty()) {
      return last.rows && read_symbol({last.first_field()}, word + place, &Field::needed);
    }
    std::vector<FieldId> named = filtered(tags, [&](FieldId id) {
      return lowercase(shape_.fields[id].symbols[0]) == lowercase(word + place);
    });
    const std::size_t number = parse_number<std::size_t>(place).value_or(0);
    const bool counts_from_one =
        !contains(tags, "0", [&](FieldId id) { return shape_.fields[id].symbols[0]; });
    if ((named.empty() || !counts_from_one) && number > 0 && number <= tags.size()) {
      named = {tags[number - 1]};
    }
    return change_each(named.empty() ? tags : named, [](Field& field) { field.needed = {0}; }) &&
           !named.empty();
  }

  bool read_permutation(const std::vector<FieldId>& ids) {
    const auto counts_from = [&](FieldId id, Value first) {
      const Range size = draft_.size_of(id);
      Expression last = size.high.value;
      last.addend += first - 1;
      const Bound& high = shape_.fields[id].range.high;
      return size.is_exact() && (high.source == Source::guessed || high.value == last) &&
             change_each({id}, [&](Field& field) {
               field.range = stated_range({first}, last);
               field.is_permutation = true;
               field.is_distinct = false;
             });
    };
    return std::ranges::count_if(
               ids, [&](FieldId id) { return counts_from(id, 1) || counts_from(id, 0); }) > 0;
  }

  bool read_first(const std::vector<FieldId>& ids, const std::string& formula) {
    const auto narrows = [&](FieldId id) {
      const std::optional<Expression> count = draft_.expression(formula, id);
      return count && !count->uses(id) && shape_.fields[id].symbols.size() == 26 &&
             change_each({id}, [&](Field& field) { field.keep_first(*count); });
    };
    return !ids.empty() && std::ranges::all_of(ids, narrows);
  }

  bool read_symbol(const std::vector<FieldId>& ids, const std::string& symbol,
                   Values Field::*list) {
    return !ids.empty() && std::ranges::all_of(ids, [&](FieldId id) {
      const Words& symbols = shape_.fields[id].symbols;
      const Value place = std::ranges::find(symbols, symbol) - symbols.begin();
      const std::optional<Value> value = symbols.empty() ? parse_number<Value>(symbol) : place;
      return value &&
             (symbols.empty() ? shape_.fields[id].decimals == 0 : place < std::ssize(symbols)) &&
             change_each({id}, [&](Field& field) {
               if (!contains(field.once, *value) && !contains(field.needed, *value)) {
                 (field.*list).push_back(*value);
               }
             });
    });
  }

  // The grids of samples seldom have just one start by chance. While some sentence is unread, a
  // permutation is kept too, since that sentence may be what asks for it.
  void keep_telling_guess(FieldId id, const Field& guess) {
    if (guess.is_permutation && !draft_.unread.empty()) read_permutation({id});
    Field& field = shape_.fields[id];
    const bool is_map = field.symbols.size() < 10 && guess.length && guess.length->high.value.field;
    if (!is_map || !field.once.empty()) return;
    for (const Value symbol : guess.once) {
      if (read_symbol({id}, guess.symbols[symbol], &Field::once)) {
        field.range.high.source = Source::guessed;
      }
    }
  }
};

}  // namespace

void apply_guarantees(ShapeDraft& draft, const Grounds& grounds) {
  GuaranteeReader(draft, grounds).read();
}

}  // namespace judge
