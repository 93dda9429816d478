#pragma once

#include "shape/statement/draft.hpp"

namespace judge {

// What the steps that narrow a draft read.
struct Grounds {
  const Sentences& sentences;
  const Samples& samples;
  // The draft as the learner narrows it. It gives what the statement does not.
  const Shape& guessed;
};

// They go in this order.
void apply_fixed_items(ShapeDraft& draft, const Grounds& grounds);
void apply_relations(ShapeDraft& draft, const Grounds& grounds);
void apply_sums(ShapeDraft& draft, const Grounds& grounds);
void settle_ranges(ShapeDraft& draft, const Grounds& grounds);
void apply_other_items(ShapeDraft& draft, const Grounds& grounds);
void apply_alphabets(ShapeDraft& draft, const Grounds& grounds);
void apply_guarantees(ShapeDraft& draft, const Grounds& grounds);
void apply_distinctness(ShapeDraft& draft, const Grounds& grounds);
void apply_graphs(ShapeDraft& draft, const Grounds& grounds);

// What those steps share. It goes through the marks, and knows which one it is at.
class MarkReader {
 public:
  MarkReader(ShapeDraft& draft, const Grounds& grounds)
      : draft_(draft),
        shape_(draft.shape),
        sentences_(grounds.sentences),
        samples_(grounds.samples),
        guessed_(grounds.guessed) {}

 protected:
  // The story comes last, since it often repeats what the section on the input says more exactly.
  // The sentence counts as unread if `reads` is false, unless the mark is only said in passing.
  void for_each_mark(const std::function<bool(const Mark&)>& reads);

  const Sentence& sentence() const { return sentences_[sentence_]; }
  const Mark& current_mark() const { return sentence().marks[mark_]; }
  // Whether the sentence has gone on to say what the values mean.
  bool is_describing() const;
  // The fields that the mark is about. Those that it names, if it names any.
  std::vector<FieldId> subjects(const std::string& names, const FieldTest& suits) const;
  std::vector<FieldId> number_subjects(const std::string& names = "") const {
    return subjects(names, [&](FieldId id) { return draft_.is_number(id); });
  }
  std::vector<FieldId> text_subjects(const std::string& names = "") const {
    return subjects(names, [&](FieldId id) { return draft_.is_text(id); });
  }
  std::vector<FieldId> run_subjects(const std::string& names = "") const {
    return subjects(names, [&](FieldId id) { return draft_.is_run(id); });
  }
  // The fields that the sentence names anywhere.
  std::vector<FieldId> mentioned(const FieldTest& suits) const;
  std::vector<FieldId> every_run() const {
    return draft_.fields_where([&](FieldId id) { return draft_.is_run(id); });
  }

  bool adopt(const std::function<void(Shape&)>& change) { return draft_.adopt(samples_, change); }
  // It is true if there is a field, and the samples bear the change out for each.
  bool change_each(const std::vector<FieldId>& ids, const std::function<void(Field&)>& change);

  ShapeDraft& draft_;
  Shape& shape_;
  const Sentences& sentences_;
  const Samples& samples_;
  const Shape& guessed_;
  std::size_t sentence_ = 0;
  std::size_t mark_ = 0;

 private:
  // Those of a phrase such as "distinct" or "of lowercase letters", which names none.
  std::vector<FieldId> implied_subjects(const FieldTest& suits) const;
};

inline void state_symbols(Field& field, const Words& symbols) {
  field.set_symbols(symbols);
  field.range = stated_range(field.range.low.value, field.range.high.value);
}

}  // namespace judge
