#include "shape/statement/bound_reader.hpp"

namespace judge {
namespace {

class RelationReader : public BoundReader {
 public:
  using BoundReader::BoundReader;

  void read() {
    for (FieldId id = 0; id < ends_.size(); ++id) read_length(id);
    for_each_mark([&](const Mark& mark) {
      if (mark.kind == "length") name_length(mark[0]);
      return true;
    });
    // A bound in words, such as "all numbers are at most 100", is for what no formula bounds.
    read_marks(false);
    read_marks(true);
  }

 private:
  void read_marks(bool are_worded) {
    for_each_mark([&](const Mark& mark) {
      is_past_subtask_ = is_past_subtask_ || sentence().has("subtask");
      return sentence().is_story || contains(mark[0], "@") != are_worded || read_mark(mark);
    });
    is_past_subtask_ = false;
  }

  bool read_mark(const Mark& mark) {
    if (mark.kind != "relation") return true;
    const std::vector<Mark>& marks = sentence().marks;
    const auto next = std::find_if(marks.begin() + static_cast<Value>(mark_) + 1, marks.end(),
                                   [](const Mark& other) { return other.kind != "meaning"; });
    if (next != marks.end() && next->kind == "digits") read_digits(mark[0], (*next)[0]);
    return read_chain(mark[0]);
  }

  // Where the samples hold such numbers as texts, the bound is on their lengths.
  void read_digits(const std::string& formula, const std::string& digits) {
    for (const FieldId id : text_subjects(formula)) {
      adopt_ends(id, {{{1}}, {{parse_number<int>(digits).value_or(18)}}});
    }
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
    const std::vector<FieldId> texts = text_subjects();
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
      if (is_sign) {
        read_relation(relations[0], implied);
        return true;
      }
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
    const std::vector<FieldId> ids = contains(formula, "|@|") ? text_subjects() : number_subjects();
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
};

}  // namespace

void apply_relations(ShapeDraft& draft, const Grounds& grounds) {
  RelationReader(draft, grounds).read();
}

}  // namespace judge
