#include "shape/patterns.hpp"
#include "shape/statement/mark_reader.hpp"

namespace judge {
namespace {

class GuaranteeReader : public MarkReader {
 public:
  using MarkReader::MarkReader;

  void read() {
    for_each_mark([&](const Mark& mark) { return read_guarantee(mark); });
    for (FieldId id = 0; id < shape_.fields.size(); ++id) {
      keep_telling_guess(id, guessed_.fields[id]);
    }
  }

 private:
  bool read_guarantee(const Mark& mark) {
    const std::string& kind = mark.kind;
    const auto numbers = [&] {
      return subjects(mark[0], [&](FieldId id) { return draft_.is_number(id); });
    };
    const auto runs = [&] { return subjects(mark[0], [&](FieldId id) { return is_run(id); }); };
    const auto texts = [&] { return subjects("", [&](FieldId id) { return draft_.is_text(id); }); };
    // Later rules of the table would rewrite a mark that had those words.
    if (const auto* name =
            std::ranges::find(names_of_numbers, kind == "doubling" ? "power of two" : kind);
        name != names_of_numbers.end()) {
      // A story speaks of many numbers that are no part of the input.
      if (sentence().is_story && trim(mark[0]).empty() && !sentence().has("promise")) return true;
      return change_each(mark[1] == "items" ? runs() : numbers(), [&](Field& field) {
        field.numbers = static_cast<Field::Numbers>(name - names_of_numbers.begin());
      });
    }
    if (kind == "multiple") return read_multiple(numbers(), mark[1]);
    if (kind == "symmetric") {
      const auto is_matrix = [&](FieldId id) {
        return shape_.fields[id].length && shape_.block_of(id).rows;
      };
      return change_each(subjects("", is_matrix), [](Field& field) { field.is_symmetric = true; });
    }
    if (kind == "pinned")
      return pin(texts_or_runs(), mark[0] == "start" ? &Field::start : &Field::end);
    if (kind == "needed-kind") return read_needed_kind(mark[0], mark[1]);
    if (kind == "sorted" || kind == "descending") {
      const std::vector<FieldId> ids = runs();
      return ids.size() == 1 && change_each(ids, [&](Field& field) {
               field.order = kind == "sorted" ? Field::Order::ascending : Field::Order::descending;
             });
    }
    if (kind == "distinct") {
      return sentence().is_story ? read_story_distinct(runs())
                                 : read_distinct(distinct_subjects(mark));
    }
    if (kind == "permutation") return read_permutation(runs()) || read_permutation(every_run());
    if (kind == "once" || kind == "needed") {
      return read_symbol(texts_or_runs(), mark[0], kind == "once" ? &Field::once : &Field::needed);
    }
    if (kind == "numeral") {
      return texts().empty() || change_each(texts(), [](Field& field) { field.is_numeral = true; });
    }
    if (kind == "no-zero-first") {
      return change_each(texts(), [](Field& field) {
        if (field.symbols[0] == "0" && field.symbols.size() > 1)
          field.start = stated_range({1}, {std::ssize(field.symbols) - 1});
      });
    }
    if (kind == "first") return read_first(texts(), mark[0]);
    if (kind == "balanced") {
      return change_each(texts(), [](Field& field) {
        state_symbols(field, {"(", ")"});
        field.is_balanced = true;
      });
    }
    return true;
  }

  std::vector<FieldId> texts_or_runs() const {
    const std::vector<FieldId> texts = subjects("", [&](FieldId id) { return draft_.is_text(id); });
    return texts.empty() ? subjects("", [&](FieldId id) { return is_run(id); }) : texts;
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
          (draft_.is_text(id) && values[1].field))
        continue;
      for (const Expression& value : values) {
        if (change_each({id}, [&](Field& field) { field.*item = stated_range(value, value); }))
          break;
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
    if (tags.empty())
      return last.rows && read_symbol({last.first_field()}, word + place, &Field::needed);
    std::vector<FieldId> named = filtered(tags, [&](FieldId id) {
      return lowercase(shape_.fields[id].symbols[0]) == lowercase(word + place);
    });
    const std::size_t number = parse_number<std::size_t>(place).value_or(0);
    const bool counts_from_one =
        !contains(tags, "0", [&](FieldId id) { return shape_.fields[id].symbols[0]; });
    if ((named.empty() || !counts_from_one) && number > 0 && number <= tags.size())
      named = {tags[number - 1]};
    return change_each(named.empty() ? tags : named, [](Field& field) { field.needed = {0}; }) &&
           !named.empty();
  }

  // Single numbers only if the sentence declares or names several, since "all n points" names n.
  std::vector<FieldId> distinct_subjects(const Mark& mark) const {
    std::vector<FieldId> numbers =
        subjects(mark[0], [&](FieldId id) { return draft_.is_number(id); });
    const bool is_own = !numbers.empty() && draft_.declared[numbers[0]].sentence == sentence_;
    const bool has_names = !mark[0].empty() || sentence().has("name") || sentence().has("list");
    if (numbers.size() > 1 && (is_own || has_names)) return numbers;
    const auto suits = [&](FieldId id) {
      return sentence().has("texts") ? draft_.is_text(id) && shape_.block_of(id).rows : is_run(id);
    };
    const std::vector<FieldId> runs = subjects(mark[0], suits);
    return runs.empty() ? subjects(mark[0], [&](FieldId id) { return shape_.has_sum(id); }) : runs;
  }

  // Of one list's items, of single numbers, or of the lines that some columns make.
  bool read_distinct(const std::vector<FieldId>& ids) {
    const auto make_distinct = [](Field& field) { field.is_distinct = !field.is_permutation; };
    if (ids.empty()) return false;
    const Block& block = shape_.block_of(ids[0]);
    const std::string how = sentence().marks[mark_][1];
    const std::vector<FieldId> runs = filtered(ids, [&](FieldId id) { return is_run(id); });
    const bool has_list =
        std::ranges::any_of(runs, [&](FieldId id) { return shape_.fields[id].length.has_value(); });
    if (ids.size() == 1 && !runs.empty()) {
      // Of a matrix, it may be said of each row or of all.
      return change_each(ids, make_distinct) &&
             !(block.rows && has_list && draft_.declared[ids[0]].sentence != sentence_);
    }
    if (has_list) {
      // They may also have to differ from each other, which no shape can say.
      change_each(runs, make_distinct);
      return false;
    }
    if (!block.rows || how == "pair") return read_different_numbers(ids);
    const LineKind key = filtered(ids, [&](FieldId id) { return contains(block.kinds[0], id); });
    const bool is_about_lines = sentence().has("points") || draft_.is_text(ids[0]) ||
                                (how == "hint" && starts_edge(shape_, ids[0]));
    // Otherwise it may be about any of the columns, so each that can is made distinct.
    const auto narrows = [&](FieldId id) { return change_each({id}, make_distinct); };
    if ((!is_about_lines && std::ranges::count_if(runs, narrows) > 0) || block.kinds.size() > 1)
      return false;
    const std::size_t index = &block - shape_.blocks.data();
    const bool is_pair = shape_.has_pairs(block) && ids[0] == block.first_field() &&
                         key.size() > 1 && !sentence().has("lines");
    const bool is_adopted =
        (is_pair && adopt([&](Shape& shape) {
           shape.blocks[index].pairs = std::max(block.pairs, Block::Pairs::distinct);
         })) ||
        (block.key.empty() && adopt([&](Shape& shape) { shape.blocks[index].key = key; }));
    return is_adopted && is_about_lines && is_only_candidate(ids[0]) && key == ids &&
           (key.size() == (draft_.is_text(ids[0]) ? 1 : 2) || sentence().has("lines"));
  }

  // Points may also be on other lines, unless the sentence declares or names these.
  bool is_only_candidate(FieldId id) const {
    const auto is_rival = [&](FieldId other) {
      return &shape_.block_of(other) != &shape_.block_of(id) &&
             draft_.declared[other].sentence <= sentence_ &&
             (draft_.is_text(id) ? draft_.is_text(other) : is_run(other));
    };
    return draft_.declared[id].sentence == sentence_ || !sentence().marks[mark_][0].empty() ||
           sentence().is_story || draft_.fields_where(is_rival).empty();
  }

  bool read_different_numbers(const std::vector<FieldId>& ids) {
    bool is_read = ids.size() > 1 && !sentence().has("points");
    for (const FieldId later : ids) {
      for (const FieldId earlier : ids) {
        if (earlier >= later) continue;
        is_read = draft_.is_number(later) && shape_.fields[earlier].is_scalar() &&
                  shape_.fields[earlier].decimals == 0 && draft_.is_number(earlier) &&
                  draft_.sees(later, earlier) &&
                  change_each({later},
                              [&](Field& field) {
                                field.must_differ_from({0, earlier});
                              }) &&
                  is_read;
      }
    }
    return is_read;
  }

  // If the samples bear it out, it may be about the input. Only a name makes that sure.
  bool read_story_distinct(std::vector<FieldId> ids) {
    const auto is_vertex = [&](FieldId id) {
      return starts_edge(shape_, id) || (id > 0 && starts_edge(shape_, id - 1));
    };
    if (!sentence().has("points")) std::erase_if(ids, is_vertex);
    const std::string before = shape_text(shape_);
    const bool is_read = !ids.empty() && read_distinct(ids);
    const bool is_named = is_read && (sentence().has("list") || sentence().has("points") ||
                                      !sentence().marks[mark_][0].empty());
    if (!is_named && shape_text(shape_) != before) draft_.unread.insert(sentence_);
    return is_read;
  }

  bool read_permutation(const std::vector<FieldId>& ids) {
    const auto counts_from = [&](FieldId id, Value first) {
      const Range size = size_of(id);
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
               if (!contains(field.once, *value) && !contains(field.needed, *value))
                 (field.*list).push_back(*value);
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
