#include "shape/statement/draft.hpp"

#include <span>

namespace judge {
namespace {

bool is_same_class(char first, char second) {
  return is_digit(first) == is_digit(second) &&
         (first == to_lower(first)) == (second == to_lower(second));
}

// What the statement says that a text or a choice is made of.
struct Alphabet {
  std::set<std::string> literals;
  std::set<std::string> letters;  // From ranges such as a-z.

  void add(const Mark& mark) {
    if (mark.kind == "literal" && !contains(mark[0], " ") && !mark[0].empty())
      literals.insert(mark[0]);
    if (mark.kind != "letters" || mark[0].size() != 3) return;
    std::set<std::string> range;
    for (char c = mark[0][0]; c <= mark[0][2] && c > ' ' && c < '\x7F'; ++c) range.insert({c});
    // "Lowercase letters from a to n" are just those.
    if (std::ranges::includes(letters, range))
      std::erase_if(
          letters, [&](const std::string& letter) { return is_same_class(letter[0], mark[0][0]); });
    letters.merge(range);
  }

  // A literal such as "ACGT" may list several.
  Words characters(std::size_t longest_literal) const {
    std::set<std::string> all = letters;
    for (const std::string& literal : literals) {
      for (const char c : literal.size() <= longest_literal ? literal : "") all.insert({c});
    }
    return {all.begin(), all.end()};
  }
};

void state_symbols(Field& field, const Words& symbols) {
  field.set_symbols(symbols);
  field.range = stated_range(field.range.low.value, field.range.high.value);
}

class GuaranteeReader {
 public:
  GuaranteeReader(Draft& draft, const Sentences& sentences, const Samples& samples,
                  const Shape& guessed)
      : draft_(draft),
        shape_(draft.shape),
        sentences_(sentences),
        samples_(samples),
        guessed_(guessed),
        alphabets_(shape_.fields.size()) {}

  void read() {
    for_each_mark([&](const Mark& mark) { gather_alphabet(mark); });
    for (FieldId id = 0; id < alphabets_.size(); ++id) settle_alphabet(id);
    for_each_mark([&](const Mark& mark) {
      // A story or a description may be about anything, so there a phrase that suits no field is
      // harmless.
      const Sentence& sentence = sentences_[sentence_];
      const bool is_in_passing =
          sentence.is_story ||
          (contains(std::span(sentence.marks).first(mark_), "description", &Mark::kind) &&
           is_one_of(mark.kind, {"tree", "permutation"}));
      if (!read_guarantee(mark) && (!is_in_passing || sentence.has("promise")))
        draft_.unread.insert(sentence_);
    });
    keep_telling_guesses();
  }

 private:
  void for_each_mark(const std::function<void(const Mark&)>& visit) {
    // The story comes last, since it often repeats what the input's section says more exactly.
    const std::size_t stories = std::ranges::count(sentences_, true, &Sentence::is_story);
    for (std::size_t count = 0; count < sentences_.size(); ++count) {
      sentence_ = (stories + count) % sentences_.size();
      for (mark_ = 0; mark_ < sentences_[sentence_].marks.size(); ++mark_)
        visit(sentences_[sentence_].marks[mark_]);
    }
  }

  std::vector<FieldId> subjects(const std::string& name, const FieldTest& suits) const {
    if (name.empty()) return draft_.subjects(sentences_, sentence_, mark_, suits);
    std::vector<FieldId> named;
    for (const Symbol& symbol : symbols_in(name))
      append(named, draft_.fields_named(symbol, sentence_));
    return filtered(named, suits);
  }

  bool adopt(const std::function<void(Shape&)>& change) { return draft_.adopt(samples_, change); }

  void gather_alphabet(const Mark& mark) {
    if (!is_one_of(mark.kind, {"literal", "letters"})) return;
    if (sentences_[sentence_].is_story) return story_alphabet_.add(mark);
    const auto lacks_values = [&](FieldId id) {
      const Field& field = shape_.fields[id];
      return draft_.is_number(id) ? field.range.high.source == Source::guessed
                                  : field.symbols.size() > 1;
    };
    std::vector<FieldId> ids = subjects(mark[1], lacks_values);
    if (ids.empty() && !mark[1].empty()) ids = subjects("", lacks_values);
    for (const FieldId id : ids) alphabets_[id].add(mark);
  }

  bool adopt_symbols(FieldId id, const Words& symbols) {
    return !symbols.empty() &&
           adopt([&](Shape& shape) { state_symbols(shape.fields[id], symbols); });
  }

  // As in "1 or 2", and in "left" or "right".
  bool adopt_choices(FieldId id) {
    const Words words(alphabets_[id].literals.begin(), alphabets_[id].literals.end());
    Interval values;
    for (const std::string& word : words)
      values.add(parse_number<int>(word).value_or(-largest_value));
    if (words.size() < 2 || shape_.is_size(id)) return false;
    return adopt([&](Shape& shape) {
      Field& field = shape.fields[id];
      if (draft_.is_number(id) && values.high - values.low + 1 == std::ssize(words)) {
        field.range = stated_range({values.low}, {values.high});
        return;
      }
      field = {.name = field.name,
               .type = Field::Type::word,
               .length = draft_.is_text(id) ? std::nullopt : field.length};
      state_symbols(field, words);
    });
  }

  // Nobody states the length of what is "x" or "o".
  void note_single(FieldId id) {
    std::optional<Range>& length = shape_.fields[id].length;
    if (length && length->high.value == Expression{1} &&
        draft_.declared[id].type != Declared::Type::text)
      length = stated_range({1}, {1});
  }

  void settle_alphabet(FieldId id) {
    Field& field = shape_.fields[id];
    if (field.symbols.size() == 1) return state_symbols(field, Words(field.symbols));
    const Alphabet& own = alphabets_[id];
    if (draft_.is_number(id)) {
      adopt_choices(id);
      return;
    }
    // In "lowercase letters a, b and c", the list narrows the class.
    const auto is_letter_too = [&](const std::string& literal) {
      return own.letters.contains(literal);
    };
    if (std::ranges::count_if(own.literals, is_letter_too) > 1 &&
        adopt_symbols(id, Alphabet{own.literals, {}}.characters(1)))
      return;
    if (adopt_symbols(id, own.characters(1)) || adopt_choices(id) ||
        adopt_symbols(id, own.characters(30)))
      return note_single(id);
    // The story also quotes characters that only the output has, so the samples must show each one.
    Alphabet all = own;
    const Words& seen = guessed_.fields[id].symbols;
    all.letters.merge(std::set(story_alphabet_.letters));
    all.literals.merge(std::set(story_alphabet_.literals));
    const auto is_seen = [&](const std::string& literal) {
      return literal.size() > 1 || contains(seen, literal) || all.letters.contains(literal) ||
             samples_.empty();
    };
    if (std::ranges::all_of(all.literals, is_seen) && adopt_symbols(id, all.characters(1))) return;
    shape_.fields[id].set_symbols(seen);
  }

  bool has_many(FieldId id) const {
    return draft_.is_number(id) && (shape_.fields[id].length || shape_.block_of(id).rows);
  }

  std::vector<FieldId> every_run() const {
    std::vector<FieldId> ids;
    for (FieldId id = 0; id < shape_.fields.size(); ++id) {
      if (has_many(id)) ids.push_back(id);
    }
    return ids;
  }

  // It is true if there is a subject, and every sample bears the change out for each.
  bool change_each(const std::vector<FieldId>& ids, const std::function<void(Field&)>& change) {
    bool is_read = !ids.empty();
    for (const FieldId id : ids)
      is_read = adopt([&](Shape& shape) { change(shape.fields[id]); }) && is_read;
    return is_read;
  }

  bool read_guarantee(const Mark& mark) {
    const std::string& kind = mark.kind;
    const auto numbers = [&] {
      return subjects(mark[0], [&](FieldId id) { return draft_.is_number(id); });
    };
    const auto runs = [&] { return subjects(mark[0], [&](FieldId id) { return has_many(id); }); };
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
    if (kind == "distinct")
      return sentences_[sentence_].is_story ? read_story_distinct(runs())
                                            : read_distinct(numbers());
    if (kind == "permutation") return read_permutation(runs()) || read_permutation(every_run());
    if (kind == "once" || kind == "needed")
      return read_symbol(texts(), mark[0], kind == "once" ? &Field::once : &Field::needed);
    if (kind == "numeral")
      return texts().empty() || change_each(texts(), [](Field& field) { field.is_numeral = true; });
    if (kind == "first") return read_first(texts(), mark[0]);
    if (kind == "balanced") {
      return change_each(texts(), [](Field& field) {
        state_symbols(field, {"(", ")"});
        field.is_balanced = true;
      });
    }
    return !is_one_of(kind, {"tree", "connected", "acyclic", "no-loops", "no-repeats"}) ||
           read_graph(kind);
  }

  // Of one list's items, of two numbers, or of the points that two columns make.
  bool read_distinct(const std::vector<FieldId>& ids) {
    const bool are_lists =
        std::ranges::none_of(ids, [&](FieldId id) { return shape_.fields[id].is_scalar(); });
    if (are_lists || (ids.size() == 1 && has_many(ids[0]))) {
      // Two lists may also have to differ from each other, which no shape can say.
      return change_each(ids, [](Field& field) { field.is_distinct = !field.is_permutation; }) &&
             ids.size() == 1;
    }
    const Block& block = shape_.block_of(ids[0]);
    if (ids.size() == 2 && (!block.rows || sentences_[sentence_].marks[mark_][1] == "pair")) {
      const bool is_about_them =
          draft_.declared[ids[0]].sentence == sentence_ || sentences_[sentence_].has("name");
      return is_about_them && ids[0] < ids[1] && change_each({ids[1]}, [&](Field& field) {
               field.differs_from = Expression{0, ids[0]};
             });
    }
    if (!sentences_[sentence_].has("points")) {
      // It may be about any of the columns, so each that can is made distinct.
      change_each(filtered(ids, [&](FieldId id) { return has_many(id); }),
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
    const Sentence& sentence = sentences_[sentence_];
    const bool is_read = !ids.empty() && read_distinct(ids);
    const bool is_named = is_read && (sentence.has("list") || sentence.has("points") ||
                                      !sentence.marks[mark_][0].empty());
    if (!is_named && shape_text(shape_) != before) draft_.unread.insert(sentence_);
    return is_read;
  }

  bool read_permutation(const std::vector<FieldId>& ids) {
    const auto counts_from = [&](FieldId id, Value first) {
      const Range size =
          shape_.fields[id].length.value_or(shape_.block_of(id).rows.value_or(Range()));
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
             if (!contains(field.once, place) && !contains(field.needed, place))
               (field.*list).push_back(place);
           });
  }

  // The edges are the last pairs that were declared before the sentence, or else the first that
  // suit.
  bool read_graph(const std::string& kind) {
    std::vector<std::size_t> order;
    for (std::size_t index = 0; index < shape_.blocks.size(); ++index) {
      const bool is_before =
          draft_.declared[shape_.blocks[index].first_field()].sentence <= sentence_ &&
          !sentences_[sentence_].is_story && !is_in_format(index);
      if (shape_.has_pairs(shape_.blocks[index]))
        order.insert(is_before ? order.begin() : order.end(), index);
    }
    const auto has_trait = [&](std::size_t index) { return add_graph_trait(index, kind); };
    if (std::ranges::any_of(order, has_trait)) {
      const auto is_tree = [](const Block& block) { return block.pairs == Block::Pairs::tree; };
      if (misreads_direction(std::ranges::any_of(shape_.blocks, is_tree) ? "tree" : kind))
        draft_.unread.insert(sentence_);
      return true;
    }
    return kind == "tree" && read_parents();
  }

  // A list of parents is a tree if each is less than its child. Any other list of vertices may have
  // to be one too, and is then narrowed to that.
  bool read_parents() {
    if (contains(shape_.blocks, Block::Pairs::tree, &Block::pairs)) return true;
    for (const FieldId id : every_run()) {
      const Expression high = shape_.fields[id].range.high.value;
      if (high.uses(item_number)) return true;
      const Expression size =
          shape_.fields[id].length.value_or(shape_.block_of(id).rows.value_or(Range())).high.value;
      if (!high.field || high.field != size.field ||
          (size.addend != -1 && draft_.declared[id].key != "p"))
        continue;
      change_each({id}, [&](Field& field) { field.range.high.value = {high.addend, item_number}; });
      draft_.unread.insert(draft_.declared[id].sentence);
    }
    return false;
  }

  // A shape's tree has edges in any direction, and only its cycles are directed.
  bool misreads_direction(const std::string& kind) const {
    const auto directs = [&](const Sentence& sentence) {
      return sentence.has("directed") && (kind != "tree" || !sentence.is_story);
    };
    return std::ranges::any_of(sentences_, directs) ? is_one_of(kind, {"tree", "connected"})
                                                    : kind == "acyclic";
  }

  bool is_in_format(std::size_t block) const {
    return sentences_[draft_.declared[shape_.blocks[block].first_field()].sentence].has("format");
  }

  bool add_graph_trait(std::size_t index, const std::string& kind) {
    using enum Block::Pairs;
    const Block block = shape_.blocks[index];
    const FieldId first = block.first_field();
    if (block.pairs == tree) return true;
    const Expression& rows = block.rows.value().low.value;
    const Bound& last_vertex = shape_.fields[first + 1].range.high;
    const bool is_one_short = rows == Expression{-1, rows.field} && rows.field;
    if (is_one_short && last_vertex.source == Source::guessed && kind == "tree") {
      change_each({first, first + 1}, [&](Field& field) {
        field.range = stated_range({1}, {0, rows.field});
      });
    }
    if (!shape_.fields[first + 1].range.high.value.field || (kind == "tree" && !is_one_short))
      return false;
    const auto set = [&](Block::Pairs pairs) {
      return adopt([&](Shape& shape) { shape.blocks[index].pairs = std::max(block.pairs, pairs); });
    };
    if (is_one_short && is_one_of(kind, {"tree", "connected"})) return set(tree);
    if (kind == "no-repeats") return set(simple) || set(distinct);
    return adopt([&](Shape& shape) {
      if (kind == "connected") shape.blocks[index].is_connected = true;
      if (kind == "acyclic") shape.blocks[index].is_acyclic = true;
      if (kind == "no-loops") shape.fields[first + 1].differs_from = Expression{0, first};
    });
  }

  // Samples are seldom trees, or grids with one start, by chance. While some sentence is unread,
  // their other traits are kept too, since that sentence may be what asks for them.
  void keep_telling_guesses() {
    for (std::size_t index = 0; index < shape_.blocks.size(); ++index) {
      const Block& guess = guessed_.blocks[index];
      const Block& block = shape_.blocks[index];
      if (guess.pairs == Block::Pairs::tree && block.pairs != guess.pairs &&
          add_graph_trait(index, "tree")) {
        shape_.fields[guess.first_field()].range.high.source = Source::guessed;
      }
      if (draft_.unread.empty() ||
          std::ranges::any_of(std::span(shape_.blocks).first(index), &Block::has_pair_rule))
        continue;
      if (guess.is_connected) add_graph_trait(index, "connected");
      if (guess.pairs == Block::Pairs::simple) add_graph_trait(index, "no-repeats");
    }
    for (FieldId id = 0; id < shape_.fields.size(); ++id) {
      const Field& guess = guessed_.fields[id];
      for (const Value symbol : shape_.fields[id].once.empty() &&
                                        shape_.fields[id].symbols.size() < 10 && guess.length &&
                                        guess.length->high.value.field
                                    ? guess.once
                                    : Values()) {
        if (read_symbol({id}, guess.symbols[symbol], &Field::once))
          shape_.fields[id].range.high.source = Source::guessed;
      }
      if (guess.is_permutation && !draft_.unread.empty()) read_permutation({id});
    }
  }

  Draft& draft_;
  Shape& shape_;
  const Sentences& sentences_;
  const Samples& samples_;
  const Shape& guessed_;
  std::vector<Alphabet> alphabets_;  // By field.
  Alphabet story_alphabet_;
  std::size_t sentence_ = 0;
  std::size_t mark_ = 0;
};

}  // namespace

void apply_guarantees(Draft& draft, const Sentences& sentences, const Samples& samples,
                      const Shape& guessed) {
  GuaranteeReader(draft, sentences, samples, guessed).read();
}

}  // namespace judge
