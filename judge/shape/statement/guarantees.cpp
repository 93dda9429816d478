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
    if (const auto* name = std::ranges::find(names_of_numbers, kind);
        name != names_of_numbers.end()) {
      return change_each(numbers(), [&](Field& field) {
        field.numbers = static_cast<Field::Numbers>(name - names_of_numbers.begin());
      });
    }
    if (kind == "sorted" || kind == "descending") {
      const std::vector<FieldId> ids = runs();
      return ids.size() == 1 && change_each(ids, [&](Field& field) {
               field.order = kind == "sorted" ? Field::Order::ascending : Field::Order::descending;
             });
    }
    if (kind == "distinct") {
      return sentence().is_story ? read_story_distinct(runs()) : read_distinct(numbers());
    }
    if (kind == "permutation") return read_permutation(runs()) || read_permutation(every_run());
    if (kind == "once" || kind == "needed") {
      return read_symbol(texts(), mark[0], kind == "once" ? &Field::once : &Field::needed);
    }
    if (kind == "numeral") {
      return texts().empty() || change_each(texts(), [](Field& field) { field.is_numeral = true; });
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

  // Of one list's items, of two numbers, or of the points that two columns make.
  bool read_distinct(const std::vector<FieldId>& ids) {
    const bool are_lists =
        std::ranges::none_of(ids, [&](FieldId id) { return shape_.fields[id].is_scalar(); });
    if (are_lists || (ids.size() == 1 && is_run(ids[0]))) {
      // Two lists may also have to differ from each other, which no shape can say.
      return change_each(ids, [](Field& field) { field.is_distinct = !field.is_permutation; }) &&
             ids.size() == 1;
    }
    const Block& block = shape_.block_of(ids[0]);
    if (ids.size() == 2 && (!block.rows || sentence().marks[mark_][1] == "pair")) {
      const bool is_about_them =
          draft_.declared[ids[0]].sentence == sentence_ || sentence().has("name");
      return is_about_them && ids[0] < ids[1] && change_each({ids[1]}, [&](Field& field) {
               field.differs_from = Expression{0, ids[0]};
             });
    }
    if (!sentence().has("points")) {
      // It may be about any of the columns, so each that can is made distinct.
      change_each(filtered(ids, [&](FieldId id) { return is_run(id); }),
                  [](Field& field) { field.is_distinct = !field.is_permutation; });
      return false;
    }
    const std::size_t index = &block - shape_.blocks.data();
    return shape_.has_pairs(block) && ids[0] == block.first_field() && adopt([&](Shape& shape) {
             shape.blocks[index].pairs = std::max(block.pairs, Block::Pairs::distinct);
           }) &&
           ids.size() == 2;
  }

  // If the samples bear it out, it may be about the input. Only a name makes that sure.
  bool read_story_distinct(const std::vector<FieldId>& ids) {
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
    const auto lacks_it = [&](FieldId id) { return !contains(shape_.fields[id].symbols, symbol); };
    return std::ranges::none_of(ids, lacks_it) && change_each(ids, [&](Field& field) {
             const Value place = std::ranges::find(field.symbols, symbol) - field.symbols.begin();
             if (!contains(field.once, place) && !contains(field.needed, place)) {
               (field.*list).push_back(place);
             }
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
