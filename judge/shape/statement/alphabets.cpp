#include "shape/statement/mark_reader.hpp"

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
    if (mark.kind == "literal" && !contains(mark[0], " ") && !mark[0].empty()) {
      literals.insert(mark[0]);
    }
    if (mark.kind == "letters" && mark[0] == "blank") letters.insert(" ");
    if (mark.kind != "letters" || mark[0].size() != 3) return;
    std::set<std::string> range;
    for (char c = mark[0][0]; c <= mark[0][2] && c > ' ' && c < '\x7F'; ++c) range.insert({c});
    // "Lowercase letters from a to n" are just those.
    if (std::ranges::includes(letters, range)) {
      std::erase_if(
          letters, [&](const std::string& letter) { return is_same_class(letter[0], mark[0][0]); });
    }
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

class AlphabetReader : public MarkReader {
 public:
  using MarkReader::MarkReader;

  void read() {
    for_each_mark([&](const Mark& mark) {
      gather_alphabet(mark);
      return true;
    });
    for (FieldId id = 0; id < alphabets_.size(); ++id) settle_alphabet(id);
  }

 private:
  void gather_alphabet(const Mark& mark) {
    if (!is_one_of(mark.kind, {"literal", "letters"})) return;
    if (sentence().is_story) return story_alphabet_.add(mark);
    const auto lacks_values = [&](FieldId id) {
      const Field& field = shape_.fields[id];
      return draft_.is_number(id) ? field.range.high.source == Source::guessed
                                  : field.symbols.size() > 1;
    };
    std::vector<FieldId> ids = subjects(mark[1], lacks_values);
    // The name may be that of a cell of a grid, which has none of its own.
    if (subjects(mark[1], [](FieldId) { return true; }).empty()) ids = subjects("", lacks_values);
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
    for (const std::string& word : words) {
      values.add(parse_number<int>(word).value_or(-largest_value));
    }
    const auto uses_it = [&](const Field& other) {
      return other.range.uses(id) || contains(other.differs_from, Expression{0, id});
    };
    const auto sums_it = [&](const Sum& sum) { return sum.term.uses(id); };
    if (words.size() < 2 || shape_.is_size(id) || shape_.is_count(id) ||
        shape_.empty_scope().runs.contains(id) || std::ranges::any_of(shape_.fields, uses_it) ||
        std::ranges::any_of(shape_.sums, sums_it)) {
      return false;
    }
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
        draft_.declared[id].type != Declared::Type::text) {
      length = stated_range({1}, {1});
    }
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
        adopt_symbols(id, Alphabet{own.literals, {}}.characters(1))) {
      return;
    }
    constexpr std::size_t longest_listing = 30;
    if (adopt_symbols(id, own.characters(1)) || adopt_choices(id) ||
        adopt_symbols(id, own.characters(longest_listing))) {
      return note_single(id);
    }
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

  std::vector<Alphabet> alphabets_ = std::vector<Alphabet>(shape_.fields.size());  // By field.
  Alphabet story_alphabet_;
};

}  // namespace

void apply_alphabets(ShapeDraft& draft, const Grounds& grounds) {
  AlphabetReader(draft, grounds).read();
}

}  // namespace judge
